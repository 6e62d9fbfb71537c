#include "ecs/curves.h"

static double bezier_at(double first, double second, double t)
{
    return 3 * (1 - t) * (1 - t) * t * first + 3 * (1 - t) * t * t * second + t * t * t;
}

/* x rises with t, since both of its control points are in 0..1, so halving always finds it. */
static double bezier_ease(const float points[4], double u)
{
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double middle = (low + high) / 2;
        *(bezier_at(points[0], points[2], middle) < u ? &low : &high) = middle;
    }
    return bezier_at(points[1], points[3], (low + high) / 2);
}

static double eased(const curve_key *key, double u)
{
    switch (key->ease) {
    case EASE_STEP:
        return 0;
    case EASE_IN:
        return u * u;
    case EASE_OUT:
        return 1 - (1 - u) * (1 - u);
    case EASE_IN_OUT:
        return u * u * (3 - 2 * u);
    case EASE_BEZIER:
        return u <= 0 || u >= 1 ? u : bezier_ease(key->bezier, u);
    default:
        return u;
    }
}

ecs_value curve_sample(const curve *self, int64_t frame, bool waiting)
{
    size_t reached = 0; /* the number of keys */
    for (size_t beyond = self->key_count; reached < beyond;) {
        size_t middle = (reached + beyond) / 2;
        if (self->keys[middle].frame <= frame - waiting)
            reached = middle + 1;
        else
            beyond = middle;
    }
    const curve_key *from = &self->keys[reached ? reached - 1 : 0];
    if (reached == 0 || reached == self->key_count || !self->place.blends)
        return from->value;
    const curve_key *to = from + 1;
    double u = (double)(frame - from->frame) / (double)(to->frame - from->frame);
    return ecs_place_mix(&self->place, &from->value, &to->value, eased(from, u));
}
