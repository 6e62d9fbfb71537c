#include "state.h"

#include "shapes/touching.h"

/* Metres a second. Bodies that overlap part no faster, so that a hard landing does not throw them up again. */
static const double fastest_parting = 0.4;
/* Slower impacts do not bounce, so that bouncing ends. */
static const double slowest_bounce = 0.3;
/* Enough for the corners of a face to share a load evenly. */
static const double contact_softness = 0.001;

/* A step that is longer than this part of two bodies' thickness could take one through the other. */
static const double safe_stride = 0.25;
enum { MOST_LOOKS_AHEAD = 32 };

static triple relative_velocity(body_pair pair, triple point)
{
    return triple_add(body_velocity_at(pair.first, point), body_velocity_at(pair.second, point), -1);
}

static placed_shape shape_of(const sim_body *body)
{
    return (placed_shape){body->shape, body->geom};
}

static double thickness_of(const sim_body *body)
{
    const float *size = body->given->given.size;
    return body->shape->shape == COLLIDER_MESH ? BODY_FLAT_METRES : MIN(size[0], MIN(size[1], size[2]));
}

/* Adds the points at which they would meet so many seconds on, each with a negative depth: the gap that it has now. */
static bool add_coming(simulation *self, body_pair pair, double seconds)
{
    dContactGeom touches[MOST_TOUCHES];
    body_coast(pair.first->mover, seconds);
    body_coast(pair.second->mover, seconds);
    const size_t before = self->contacts.count;
    for (int i = 0, count = shapes_touch(shape_of(pair.first), shape_of(pair.second), touches); i < count; i++) {
        const triple point = triple_of(touches[i].pos);
        const double gap =
            -triple_dot(relative_velocity(pair, point), triple_of(touches[i].normal)) * seconds - touches[i].depth;
        const triple now = triple_add(point, body_velocity_at(pair.first, point), -seconds);
        if (gap > 0)
            ARRAY_PUSH(self->contacts, (sim_contact){pair, {{XYZ(now)}, {XYZ(triple_of(touches[i].normal))}, -gap}});
    }
    return self->contacts.count > before;
}

/* When one edge of a sheet is stopped, the other is flung on faster, so all its corners are watched from then on. */
static void add_corners(simulation *self, body_pair pair, triple normal, double reach)
{
    dContactGeom touches[MOST_TOUCHES];
    for (int side = 0; side < 2; side++) {
        const sim_body *own = side ? pair.second : pair.first, *other = side ? pair.first : pair.second;
        const int count =
            shapes_corners_ahead(shape_of(own), shape_of(other), triple_times(normal, side ? 1 : -1), reach, touches);
        for (int i = 0; i < count; i++)
            ARRAY_PUSH(self->contacts,
                       (sim_contact){pair, {{XYZ(triple_of(touches[i].pos))}, {XYZ(normal)}, touches[i].depth}});
    }
}

static void look_ahead(simulation *self, body_pair pair)
{
    const double stride =
        triple_length(triple_add(pair.first->travel, pair.second->travel, -1)) + pair.first->swing + pair.second->swing;
    const int looks = (int)fmin(ceil(stride / (safe_stride * (thickness_of(pair.first) + thickness_of(pair.second)))),
                                MOST_LOOKS_AHEAD);
    if (looks < 2)
        return;
    const size_t before = self->contacts.count;
    for (int look = 1; look <= looks && !add_coming(self, pair, self->step_seconds * look / looks);)
        look++;
    body_coast(pair.first->mover, 0);
    body_coast(pair.second->mover, 0);
    if (self->contacts.count > before)
        add_corners(self, pair, triple_of(self->contacts.items[before].touch.normal), 2 * stride);
}

/* It may close the gap and no more; or if it bounces, it does so at once, while it still has its speed. */
static void await(const simulation *self, const sim_contact *at, dContact *contact)
{
    const double closing =
        -triple_dot(relative_velocity(at->between, triple_of(at->touch.pos)), triple_of(at->touch.normal));
    const bool bounces =
        contact->surface.bounce > 0 && closing > fmax(slowest_bounce, -at->touch.depth / self->step_seconds);
    contact->surface.mode = (contact->surface.mode & ~dContactBounce) | dContactMotionN;
    contact->surface.motionN = bounces ? contact->surface.bounce * closing : at->touch.depth / self->step_seconds;
}

/* ODE limits friction along two directions separately. With one of them along the slide, that is the round cone. */
static bool find_slide(const simulation *self, const sim_contact *at, dVector3 direction)
{
    const triple point = triple_of(at->touch.pos), normal = triple_of(at->touch.normal);
    triple slide = triple_add(relative_velocity(at->between, point), self->gravity, self->step_seconds);
    slide = triple_add(slide, normal, -triple_dot(slide, normal));
    const double speed = triple_length(slide);
    for (int axis = 0; speed > 1e-3 && axis < 3; axis++)
        direction[axis] = slide.at[axis] / speed;
    return speed > 1e-3;
}

static void constrain(simulation *self, sim_contact *at)
{
    const sim_body *first = at->between.first, *second = at->between.second;
    const rigid_body *a = &first->given->given, *b = &second->given->given;
    dContact contact = {.surface = {.mode = dContactApprox1 | dContactSoftCFM,
                                    .mu = sqrt(a->friction * b->friction),
                                    .bounce = fmax(a->bounce, b->bounce),
                                    .bounce_vel = slowest_bounce,
                                    .soft_cfm = bodies_softness(self, first, second, contact_softness)},
                        .geom = at->touch};
    contact.geom.depth = fmin(contact.geom.depth, fastest_parting * self->step_seconds / MENDING);
    contact.surface.mode |=
        (contact.surface.bounce > 0 ? dContactBounce : 0) | (find_slide(self, at, contact.fdir1) ? dContactFDir1 : 0);
    if (at->touch.depth < 0)
        await(self, at, &contact);
    /* What stands still is the world to ODE, and so does not make one island of all that rests on it. */
    dBodyID other = second->mover->free || second->mover->driven_on ? second->mover->id : NULL;
    dJointID id = dJointCreateContact(self->world, self->passing, &contact);
    dJointAttach(id, first->mover->id, other);
    dJointSetFeedback(id, &at->felt);
    islands_link(first->mover->id, other, 3, false);
}

void contacts_create(simulation *self)
{
    size_t asleep = 0;
    ARRAY_EACH (each, self->contacts)
        if (each->between.first->mover->next_asleep)
            self->contacts.items[asleep++] = *each;
    self->contacts.count = asleep;

    ARRAY_EACH (pair, self->near) {
        if (!body_is_awake(pair->first))
            continue;
        dContactGeom touches[MOST_TOUCHES];
        for (int i = 0, count = shapes_touch(shape_of(pair->first), shape_of(pair->second), touches); i < count; i++)
            ARRAY_PUSH(self->contacts, (sim_contact){*pair, touches[i]});
        look_ahead(self, *pair);
    }
    /* Only now, as ODE keeps pointers into the list. */
    for (size_t i = asleep; i < self->contacts.count; i++)
        constrain(self, &self->contacts.items[i]);
}

void contacts_gather_forces(simulation *self)
{
    /* The contacts of a pair lie together, and are one force: what friction they set against each other is no load. */
    triple sum = {{0}};
    ARRAY_EACH (each, self->contacts) {
        sum = triple_add(sum, triple_of(each->felt.f1), 1);
        if (each != &ARRAY_LAST(self->contacts) && each->between.first == each[1].between.first &&
            each->between.second == each[1].between.second)
            continue;
        body_feel(each->between.first, sum);
        body_feel(each->between.second, triple_times(sum, -1));
        sum = (triple){{0}};
    }
}
