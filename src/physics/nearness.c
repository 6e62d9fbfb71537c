/* Sweep and prune. ODE's spaces know only where a shape is, and not where it is going. */
#include "state.h"

static body_pair in_order(sim_body *a, sim_body *b)
{
    return a < b ? (body_pair){a, b} : (body_pair){b, a};
}

static int compare_pairs(const void *a, const void *b)
{
    const body_pair *one = a, *other = b;
    return one->first != other->first ? COMPARE(one->first, other->first) : COMPARE(one->second, other->second);
}

void nearness_create(simulation *self)
{
    ARRAY_EACH (tie, self->joints)
        if (tie->id && tie->to)
            ARRAY_PUSH(self->joined, in_order(tie->body->mover, tie->to->mover));
    ARRAY_SORT(self->joined, compare_pairs);
    ARRAY_EACH (body, self->bodies)
        if (body->geom)
            ARRAY_PUSH(self->boxes, (swept_box){body});
}

static void sweep(const simulation *self, swept_box *box)
{
    sim_body *body = box->body;
    dGeomGetAABB(body->geom, (dReal *)box->sides);
    if (!body->mover->id)
        return;
    const triple spin = triple_of(dBodyGetAngularVel(body->mover->id));
    const double radius =
        body->shape->shape == COLLIDER_SPHERE ? 0 : triple_length(triple_of_floats(body->given->given.size)) / 2;
    body->travel = triple_times(body_velocity_at(body, triple_of(dGeomGetPosition(body->geom))), self->step_seconds);
    body->swing = fmin(triple_length(spin) * self->step_seconds, 1) * radius;
    for (int axis = 0; axis < 3; axis++) {
        box->sides[axis][0] += fmin(body->travel.at[axis], 0) - body->swing;
        box->sides[axis][1] += fmax(body->travel.at[axis], 0) + body->swing;
    }
}

static void note_near(simulation *self, body_pair pair)
{
    const body_pair movers = in_order(pair.first->mover, pair.second->mover);
    if (movers.first != movers.second && (movers.first->free || movers.second->free) &&
        !(self->joined.count && bsearch(&movers, self->joined.items, self->joined.count, sizeof movers, compare_pairs)))
        ARRAY_PUSH(self->near, pair.first->mover->free ? pair : (body_pair){pair.second, pair.first});
}

void nearness_find(simulation *self)
{
    swept_box *boxes = self->boxes.items;
    for (size_t i = 0; i < self->boxes.count; i++) { /* they are nearly in order from the last step */
        swept_box box = boxes[i];
        sweep(self, &box);
        size_t at = i;
        for (; at && boxes[at - 1].sides[0][0] > box.sides[0][0]; at--)
            boxes[at] = boxes[at - 1];
        boxes[at] = box;
    }
    self->near.count = 0;
    ARRAY_EACH (a, self->boxes)
        for (const swept_box *b = a + 1; b < boxes + self->boxes.count && b->sides[0][0] <= a->sides[0][1]; b++)
            if (a->sides[1][0] <= b->sides[1][1] && b->sides[1][0] <= a->sides[1][1] &&
                a->sides[2][0] <= b->sides[2][1] && b->sides[2][0] <= a->sides[2][1])
                note_near(self, in_order(a->body, b->body));
}
