/* What a simulation is doing: trajectories, velocities, contacts, and the line by which a body is grabbed. */
#include "view/listing.h"

#include <cglm/vec3.h>

#include "base/rational.h"
#include "show/stage_moment.h"
#include "steering/sight.h"

enum { MOST_TRAIL_POINTS = 20000, MOST_CONTACTS = 4096 };

static const float trail_seconds = 10, arrow_seconds = 0.25F, future_alpha = 0.35F;
static const float past_ink[4] = {0.2F, 0.9F, 1, 0.9F}, velocity_ink[4] = {0.5F, 1, 0.3F, 1},
                   contact_ink[4] = {1, 0.3F, 0.35F, 1}, grab_ink[4] = {1, 1, 1, 1};

static bool is_moving_body(const view_lister *self, uint32_t place)
{
    const physics_take *take = &self->rig.take;
    return take_records(take)->bodies[place].flags & BODY_SIMULATED && stage_has(self->now.world, take->bodies[place]);
}

/* It keeps to the timeline's multiples of `stride`, so that a thinned trail holds still as it grows. */
static void draw_trail(nib *with, const physics_take *take, uint32_t place, int64_t first, int64_t last, int64_t stride)
{
    static const float least_metres = 0.005F;
    const float *from = take->frames[first].bodies[place].position;
    for (int64_t frame = first; frame < last;) {
        frame = MIN(frame + stride - (int64_t)wide_floor_mod(take->first_frame + frame, stride), last);
        const float *to = take->frames[frame].bodies[place].position;
        if (glm_vec3_distance((float *)from, (float *)to) < least_metres)
            continue;
        listing_draw(with, from, to);
        from = to;
    }
}

static void draw_trajectories(view_lister *self)
{
    const physics_take *take = &self->rig.take;
    const int64_t reach = (int64_t)fmin(trail_seconds * take->fps, BAKE_MOST_FRAMES), now = take->showing;
    const int64_t first = MAX(now - reach, 0), last = MIN(now + reach, (int64_t)take->frame_count - 1);
    const uint32_t count = take_records(take)->body_count;
    const int64_t stride = 1 + MIN(2 * reach, take->frame_count) * count / MOST_TRAIL_POINTS;
    for (uint32_t place = 0; place < count; place++) {
        if (!is_moving_body(self, place))
            continue;
        nib with = listing_nib(self, listing_ink(self, take->bodies[place], past_ink), 1.5F);
        draw_trail(&with, take, place, first, now, stride);
        with.color[3] = future_alpha;
        draw_trail(&with, take, place, now, last, stride);
    }
}

/* Its head is flat to the camera. One too short to read is left out. */
static void draw_arrow(nib *with, const float from[3], vec3 way)
{
    const camera_view *view = &with->lister->view;
    vec3 tip, sight, side;
    glm_vec3_add((float *)from, way, tip);
    const float pixel = sight_metres_per_pixel(view, tip), length = glm_vec3_norm(way);
    if (length < 2 * pixel)
        return;
    listing_draw(with, from, tip);
    const float head = fminf(length / 2, 1.5F * sight_reach_pixels(view) * pixel);
    sight_line(view, tip, sight);
    glm_vec3_crossn(way, sight, side);
    for (int i = 0; i < 2; i++) {
        vec3 barb;
        glm_vec3_copy(tip, barb);
        glm_vec3_muladds(way, -head / length, barb);
        glm_vec3_muladds(side, (i ? 0.45F : -0.45F) * head, barb);
        listing_draw(with, tip, barb);
    }
}

static void draw_velocities(view_lister *self)
{
    const physics_frame *frame = take_records(&self->rig.take);
    nib with = listing_nib(self, velocity_ink, 2);
    with.on_top = true;
    for (uint32_t place = 0; place < frame->body_count; place++) {
        vec3 way;
        glm_vec3_scale((float *)frame->bodies[place].velocity, arrow_seconds, way);
        if (stage_has(self->now.world, self->rig.take.bodies[place]))
            draw_arrow(&with, frame->bodies[place].position, way);
    }
}

/* An impact is thousands of times a resting weight, so a force's length is its logarithm. */
static void draw_contacts(view_lister *self)
{
    static const float metres_a_tenfold = 0.15F;
    const physics_frame *frame = take_records(&self->rig.take);
    const physics_settings *settings = physics_settings_of(self->now.world);
    nib line = listing_nib(self, contact_ink, 1.5F), dot = listing_nib(self, contact_ink, 5);
    line.on_top = dot.on_top = true;
    for (uint32_t i = 0; i < frame->contact_count; i += 1 + frame->contact_count / MOST_CONTACTS) {
        const contact_record *each = &frame->contacts[i];
        const float length = metres_a_tenfold * log10f(1 + glm_vec3_norm((float *)each->force));
        /* Of the two opposite forces, the one that holds something up. */
        const bool downward = glm_vec3_dot((float *)each->force, (float *)settings->gravity) > 0;
        vec3 tip;
        glm_vec3_scale_as((float *)each->force, downward ? -length : length, tip);
        glm_vec3_add((float *)each->position, tip, tip);
        listing_draw(&dot, each->position, each->position);
        listing_draw(&line, each->position, tip);
    }
}

static void draw_grab(view_lister *self, const live_physics *live)
{
    nib with = listing_nib(self, grab_ink, 1.5F);
    with.on_top = true;
    listing_draw(&with, live->grab[0], live->grab[1]);
    with.width = 7;
    for (int end = 0; end < 2; end++)
        listing_draw(&with, live->grab[end], live->grab[end]);
}

void list_motion(view_lister *self)
{
    if (!self->rig.take.frame_count)
        return;
    if (self->switches.trajectories)
        draw_trajectories(self);
    if (self->switches.contacts)
        draw_contacts(self);
    if (self->switches.velocities)
        draw_velocities(self);
    if (self->now.moment && self->now.moment->live.grabbed)
        draw_grab(self, &self->now.moment->live);
}
