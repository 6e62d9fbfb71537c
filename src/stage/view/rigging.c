/* Cables, joints, and the bodies that have no look of their own. */
#include "view/listing.h"

#include <cglm/cglm.h>
#include <stdio.h>

#include "geometry/vector.h"
#include "steering/sight.h"

static const float cable_ink[4] = {0.72F, 0.74F, 0.78F, 1}, taut_ink[4] = {1, 0.95F, 0.7F, 1},
                   slack_ink[4] = {0.4F, 0.45F, 0.55F, 1}, body_ink[4] = {0.45F, 0.85F, 0.9F, 0.8F},
                   joint_ink[4] = {0.75F, 0.6F, 1, 1}, limit_ink[4] = {1, 0.85F, 0.2F, 1}, needle_ink[4] = {1, 1, 1, 1},
                   rim_ink[4] = {0, 0, 0, 0.7F};

/* Stress is what was asked for, so it beats the selection. */
static nib nib_for(view_lister *self, scrim_entity entity, const float usual[4], float width)
{
    nib made = listing_nib(self, listing_ink(self, entity, usual), width);
    if (listing_stress_color(self, entity, made.color)) {
        made.color[3] = 1;
        made.width = fmaxf(width, 3);
    }
    return made;
}

static void label_force(view_lister *self, float newtons, const float point[3], const float color[4])
{
    char text[64];
    if (newtons < 999.5F)
        snprintf(text, sizeof text, "%.0f N", fmaxf(newtons, 0));
    else
        snprintf(text, sizeof text, "%.*f kN", newtons < 9995 ? 2 : newtons < 99950 ? 1 : 0, newtons / 1000);
    listing_add_label(self, text, point, color);
}

static void draw_cable(view_lister *self, scrim_entity entity)
{
    const cable_path path = rigging_cable(&self->rig, entity);
    const joint_record *record = self->switches.tension ? rigging_joint_record(&self->rig, entity) : NULL;
    const bool pulls = record && record->force > 0;
    /* A pixel more for each tenfold, which tells a batten's lines from a truss's. */
    nib with = nib_for(self, entity,
                       pulls    ? taut_ink
                       : record ? slack_ink
                                : cable_ink,
                       1.5F + (pulls ? log10f(1 + fminf(record->force, 1e6F) / 10) : 0));
    for (size_t i = 1; i < path.count; i++)
        listing_draw(&with, path.points[i - 1], path.points[i]);
    with.width += 4;
    if (self->switches.markers)
        listing_draw(&with, path.points[0], path.points[0]);
}

static void label_cable(view_lister *self, scrim_entity entity)
{
    const joint_record *record = rigging_joint_record(&self->rig, entity);
    if (!record)
        return;
    cable_path path = rigging_cable(&self->rig, entity);
    vec3 place;
    glm_vec3_copy(path.points[path.count / 2], place);
    /* Nearer to the load, as the top is often out of the picture. */
    if (path.count == 2)
        glm_vec3_lerp(path.points[0], path.points[1], 0.65F, place);
    label_force(self, record->force, place, nib_for(self, entity, record->force > 0 ? taut_ink : cable_ink, 1).color);
}

static void draw_body(view_lister *self, scrim_entity entity)
{
    nib with = nib_for(self, entity, body_ink, 1.2F);
    rigging_outline(&self->rig, entity, (pen){listing_draw, &with});
}

/* Handles change the pose that a bake hides, so without this a drag would seem to do nothing. */
static void draw_start(view_lister *self, scrim_entity entity)
{
    if (!listing_is_selected(self, entity))
        return;
    nib with = listing_nib(self, listing_ink(self, entity, body_ink), 1.5F);
    with.on_top = true;
    rigging_outline_start(&self->rig, entity, (pen){listing_draw, &with});
}

static void draw_joint(view_lister *self, scrim_entity entity)
{
    mat4 frame;
    rigging_frame(&self->rig, entity, frame);
    nib with = nib_for(self, entity, joint_ink, 9), rim = listing_nib(self, rim_ink, 12);
    with.on_top = rim.on_top = true;
    listing_draw(&rim, frame[3], frame[3]);
    listing_draw(&with, frame[3], frame[3]);
}

/* A joint as it is drawn: the same size at any distance. */
typedef struct joint_sight {
    const joint *given;
    float value, reach;
    vec3 origin, axis, to_body; /* the last two of length 1, or the last of none */
    vec3 across[2];             /* of length 1, and right-handed with the axis */
    nib limits, needle;
} joint_sight;

static void draw_spoke(nib *with, const float origin[3], const float way[3], float from, float to)
{
    vec3 ends[2];
    for (int axis = 0; axis < 3; axis++) {
        ends[0][axis] = origin[axis] + from * way[axis];
        ends[1][axis] = origin[axis] + to * way[axis];
    }
    listing_draw(with, ends[0], ends[1]);
}

static void draw_turned_spoke(nib *with, joint_sight *seen, vec3 zero, float degrees, float length)
{
    vec3 way;
    glm_vec3_copy(zero, way);
    glm_vec3_rotate(way, glm_rad(degrees), seen->axis);
    draw_spoke(with, seen->origin, way, 0, length);
}

/* The needle points at the body, so that the stops are seen where the body will meet them. */
static void draw_hinge(joint_sight *seen)
{
    const joint *given = seen->given;
    vec3 zero, quarter;
    glm_vec3_copy(seen->to_body, zero);
    glm_vec3_muladds(seen->axis, -glm_vec3_dot(zero, seen->axis), zero);
    if (glm_vec3_norm(zero) > 0.05F)
        glm_vec3_rotate(zero, glm_rad(-seen->value), seen->axis);
    else
        glm_vec3_copy(seen->across[0], zero);
    glm_vec3_scale_as(zero, seen->reach, zero);
    glm_vec3_cross(seen->axis, zero, quarter);
    const bool set[2] = {joint_limit_is_set(given->min), joint_limit_is_set(given->max)};
    const float stops[2] = {set[0] ? (float)given->min : -180, set[1] ? (float)given->max : 180};
    pen_arc((pen){listing_draw, &seen->limits}, seen->origin, zero, quarter, stops[0], stops[1]);
    for (int i = 0; i < 2; i++)
        if (set[i])
            draw_turned_spoke(&seen->limits, seen, zero, stops[i], 1.15F);
    draw_turned_spoke(&seen->needle, seen, zero, seen->value, 1.15F);
}

static void draw_slider(joint_sight *seen)
{
    const double limits[2] = {seen->given->min, seen->given->max};
    float ends[2];
    vec3 place;
    for (int i = 0; i < 2; i++) {
        ends[i] = joint_limit_is_set(limits[i]) ? (float)limits[i] : seen->value + (i ? 1.5F : -1.5F) * seen->reach;
        glm_vec3_copy(seen->origin, place);
        glm_vec3_muladds(seen->axis, ends[i], place);
        for (int side = 0; joint_limit_is_set(limits[i]) && side < 2; side++)
            draw_spoke(&seen->limits, place, seen->across[side], -seen->reach / 5, seen->reach / 5);
    }
    draw_spoke(&seen->limits, seen->origin, seen->axis, ends[0], ends[1]);
    seen->needle.width = 7;
    draw_spoke(&seen->needle, seen->origin, seen->axis, seen->value, seen->value);
}

/* The cone opens towards the body. */
static void draw_ball(joint_sight *seen)
{
    draw_spoke(&seen->needle, seen->origin, seen->to_body, 0, 1.15F * seen->reach);
    if (!joint_limit_is_set(seen->given->max))
        return;
    const float swing = glm_rad((float)CLAMP(seen->given->max, 0, 180));
    const bool flipped = (glm_vec3_dot(seen->to_body, seen->axis) < 0) != (seen->value > 90);
    vec3 middle, radii[2];
    glm_vec3_copy(seen->origin, middle);
    glm_vec3_muladds(seen->axis, (flipped ? -1.F : 1) * seen->reach * cosf(swing), middle);
    for (int i = 0; i < 2; i++)
        glm_vec3_scale(seen->across[i], seen->reach * sinf(swing), radii[i]);
    pen_arc((pen){listing_draw, &seen->limits}, middle, radii[0], radii[1], 0, 360);
    for (int side = 0; side < 4; side++) {
        vec3 rim;
        glm_vec3_copy(middle, rim);
        glm_vec3_muladds(radii[side / 2], side % 2 ? 1 : -1, rim);
        listing_draw(&seen->limits, seen->origin, rim);
    }
}

static void draw_joint_frame(view_lister *self, scrim_entity entity)
{
    mat4 frame, body;
    rigging_frame(&self->rig, entity, frame);
    const joint_record *record = rigging_joint_record(&self->rig, entity);
    joint_sight seen = {GET(self->now.world, entity, joint), record ? record->value : 0,
                        0.75F * sight_handle_pixels(&self->view) * sight_metres_per_pixel(&self->view, frame[3]),
                        .limits = listing_nib(self, limit_ink, 2), .needle = listing_nib(self, needle_ink, 2)};
    seen.limits.on_top = seen.needle.on_top = true;
    for (int axis = 0; axis < 3; axis++) {
        nib with = listing_nib(self, listing_axis_inks[axis], 2);
        with.on_top = true;
        draw_spoke(&with, frame[3], frame[axis], 0, seen.reach / 2);
        glm_vec3_copy(frame[(seen.given->axis + axis) % 3], axis ? seen.across[axis - 1] : seen.axis);
    }
    glm_vec3_copy(frame[3], seen.origin);
    stage_matrix(self->now, stage_has(self->now.world, seen.given->body) ? seen.given->body : entity, body);
    glm_vec3_sub(body[3], seen.origin, seen.to_body);
    if (glm_vec3_norm(seen.to_body) < 0.01F || !vector_make_unit(seen.to_body))
        glm_vec3_zero(seen.to_body);
    if (seen.given->kind == JOINT_HINGE)
        draw_hinge(&seen);
    else if (seen.given->kind == JOINT_SLIDER)
        draw_slider(&seen);
    else if (seen.given->kind == JOINT_BALL)
        draw_ball(&seen);
}

static void draw_each(view_lister *self, const char *kind, void (*draw)(view_lister *self, scrim_entity entity))
{
    entities_find(self->now.world, kind, &self->found);
    ARRAY_EACH (each, self->found)
        if (stage_has(self->now.world, *each))
            draw(self, *each);
}

void list_rigging(view_lister *self)
{
    const preview *on = &self->switches;
    draw_each(self, "cable", draw_cable);
    if (on->markers)
        draw_each(self, "body", draw_body);
    if (self->selected.count && self->rig.take.frame_count)
        draw_each(self, "body", draw_start);
    list_motion(self);
    if (on->joints)
        draw_each(self, "joint", draw_joint_frame);
    if (on->markers || on->joints || on->stress)
        draw_each(self, "joint", draw_joint);
    if (on->tension)
        draw_each(self, "cable", label_cable);
}
