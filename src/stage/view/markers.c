/* What helps to build a stage, and an audience would not see: bodies, the edges of beams, outlines and curves. */
#include "view/listing.h"

#include <cglm/affine.h>

enum { CURVE_STROKES = 256, STROKES_A_POINT = 8, MOST_CURVE_STROKES = 16384, MOST_OUTLINE_EDGES = 512 };

static const float beam_ink[4] = {0.55F, 0.75F, 1, 0.16F}, outline_ink[4] = {0.6F, 0.68F, 0.8F, 0.35F},
                   curve_ink[4] = {0.4F, 0.9F, 0.7F, 0.8F}, camera_ink[4] = {0.8F, 0.8F, 0.85F, 0.6F};

/* A box, or a drum along z, behind a lens at the origin. */
typedef struct body_part {
    bool round;
    vec3 middle, size;
    vec3 color; /* zeros for that of its light */
} body_part;

static const body_part projector_body[] = {{false, {0, 0, 0.4F}, {0.52F, 0.22F, 0.56F}, {0.5F, 0.52F, 0.56F}},
                                           {true, {0, 0, 0.07F}, {0.17F, 0.17F, 0.13F}, {0.2F, 0.2F, 0.22F}},
                                           {true, {0, 0, 0.005F}, {0.12F, 0.12F, 0.01F}}};
static const body_part camera_body[] = {{false, {0, 0, 0.26F}, {0.16F, 0.2F, 0.28F}, {0.6F, 0.6F, 0.62F}},
                                        {true, {0, 0, 0.07F}, {0.12F, 0.12F, 0.13F}, {0.2F, 0.2F, 0.22F}},
                                        {true, {0, 0, 0.005F}, {0.09F, 0.09F, 0.01F}}};
static const body_part light_body[] = {{true, {0, 0, 0.22F}, {0.22F, 0.22F, 0.36F}, {0.3F, 0.3F, 0.33F}},
                                       {true, {0, 0, 0.025F}, {0.27F, 0.27F, 0.04F}, {0.2F, 0.2F, 0.22F}},
                                       {true, {0, 0, 0.005F}, {0.22F, 0.22F, 0.01F}}};
static const body_part bulb_body[] = {{true, {0}, {0.12F, 0.12F, 0.12F}}};

/* One that the camera is in, or looks out of, would only be in its way. */
static void add_body(view_lister *self, scrim_entity entity, const body_part *parts, size_t count, const vec3 light)
{
    mat4 to_stage, matrix;
    stage_rigid_matrix(self->now, entity, to_stage);
    if (glm_vec3_distance(to_stage[3], self->view.to_stage[3]) < 0.75F)
        return;
    for (const body_part *part = parts; part < parts + count; part++) {
        glm_translate_to(to_stage, (float *)part->middle, matrix);
        glm_scale(matrix, (float *)part->size);
        if (part->round)
            glm_rotate_x(matrix, GLM_PI_2f, matrix);
        listing_add_solid(self, (view_batch){VIEW_MARKER, part->round ? self->drum : self->box}, matrix,
                          part->color[0] > 0 ? part->color : light, listing_is_selected(self, entity));
    }
}

/* How far a ray goes before a screen or the floor stops it, or 0. */
static float length_of(const view_lister *self, const ray *along)
{
    stage_hit hit;
    if (stage_cast(&self->screens, along, &hit))
        return hit.distance;
    const float to_floor = along->direction[1] < 0 ? -along->origin[1] / along->direction[1] : 0;
    return self->switches.grid && to_floor > 0 && to_floor < along->far ? to_floor : 0;
}

/* No corner goes past the depth at which the middle of the beam lands, unless it lands on something itself. */
static void add_beam_edges(view_lister *self, scrim_entity entity, const beam *light)
{
    static const double places[][2] = {{0.5, 0.5}, {0}, {1}, {0, 1}, {1, 1}};
    const lens *ideal = &light->optics.ideal;
    mat4 to_stage;
    stage_rigid_matrix(self->now, entity, to_stage);
    float usual = fminf(3, light->far);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        double way[2];
        if (!lens_direction_of_pixel(ideal, (double[2]){places[i][0] * ideal->width, places[i][1] * ideal->height},
                                     way))
            continue;
        ray along = {.near = light->near, .far = i ? fminf(2 * usual, light->far) : light->far};
        glm_vec3_copy(to_stage[3], along.origin);
        glm_mat4_mulv3(to_stage, (vec3){(float)way[0], (float)-way[1], -1}, 0, along.direction);
        const float length = length_of(self, &along);
        usual = !i && length > 0 ? length : usual;
        glm_vec3_muladds(along.direction, length > 0 ? length : usual, along.origin);
        if (i)
            listing_add_line(self, to_stage[3], along.origin, listing_ink(self, entity, beam_ink), 1);
    }
}

static void mark_projector(view_lister *self, scrim_entity entity)
{
    projector settings;
    beam light;
    if (!projector_beam(self->now, entity, &settings, &light))
        return;
    add_body(self, entity, projector_body, COUNT_OF(projector_body),
             settings.enabled ? (vec3){1.3F, 1.4F, 1.5F} : (vec3){0.1F, 0.1F, 0.1F});
    if (settings.enabled && self->switches.beams)
        add_beam_edges(self, entity, &light);
}

static void mark_light(view_lister *self, scrim_entity entity)
{
    stage_light given = {0};
    STAGE_READ(self->now, entity, stage_light, &given);
    vec3 color;
    glm_vec3_scale(given.color, given.enabled && given.intensity > 0 ? 1.5F : 0.15F, color);
    if (given.kind == LIGHT_POINT)
        add_body(self, entity, bulb_body, COUNT_OF(bulb_body), color);
    else
        add_body(self, entity, light_body, COUNT_OF(light_body), color);
}

static void mark_camera(view_lister *self, scrim_entity entity)
{
    camera_view other;
    if (!camera_view_of(self->now, entity, false, NULL, &other) ||
        glm_vec3_distance(other.to_stage[3], self->view.to_stage[3]) < 0.75F)
        return;
    add_body(self, entity, camera_body, COUNT_OF(camera_body), (vec3){0.2F, 0.35F, 0.6F});
    vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        vec3 own = {(i == 1 || i == 2 ? 1.F : -1) * other.reach[0], (i < 2 ? 1.F : -1) * other.reach[1], -1};
        glm_vec3_scale_as(own, 0.7F, own);
        glm_mat4_mulv3(other.to_stage, own, 1, corners[i]);
    }
    for (int i = 0; i < 4; i++) {
        listing_add_line(self, other.to_stage[3], corners[i], listing_ink(self, entity, camera_ink), 1);
        listing_add_line(self, corners[i], corners[(i + 1) % 4], listing_ink(self, entity, camera_ink), 1);
    }
}

static void mark_curve(view_lister *self, scrim_entity entity)
{
    const stage_curve *path = GET(self->now.world, entity, stage_curve);
    const vec3 *points = path->points.items;
    const size_t count = path->points.count;
    const size_t strokes =
        path->smooth ? CLAMP(count * STROKES_A_POINT, CURVE_STROKES, MOST_CURVE_STROKES) : count - !path->closed;
    const float *ink = listing_ink(self, entity, curve_ink);
    mat4 matrix;
    stage_matrix(self->now, entity, matrix);
    vec3 ends[2], ahead;
    for (size_t i = 0; count > 1 && i <= strokes; i++) {
        float *end = ends[i % 2];
        if (path->smooth)
            spline_at(path->line, (double)i / (double)strokes, end, ahead);
        else
            glm_vec3_copy((float *)points[i % count], end);
        glm_mat4_mulv3(matrix, end, 1, end);
        if (i)
            listing_add_line(self, ends[0], ends[1], ink, 1.5F);
    }
    for (size_t i = 0; i < count; i++) {
        glm_mat4_mulv3(matrix, (float *)points[i], 1, ends[0]);
        listing_add_line(self, ends[0], ends[0], ink, 5);
    }
}

/* So that a dark screen can be found. */
static void mark_screen(view_lister *self, stage_solid *placed)
{
    const mesh *shape = placed->mesh;
    for (uint32_t i = 0; shape->crease_count <= MOST_OUTLINE_EDGES && i < shape->crease_count; i++) {
        vec3 ends[2];
        for (int end = 0; end < 2; end++)
            glm_mat4_mulv3(placed->matrix, shape->positions[shape->edges[i][end]], 1, ends[end]);
        listing_add_line(self, ends[0], ends[1], outline_ink, 1);
    }
}

void list_markers(view_lister *self)
{
    static const struct {
        const char *kind;
        void (*mark)(view_lister *self, scrim_entity entity);
    } kinds[] = {{"projector", mark_projector}, {"light", mark_light}, {"camera", mark_camera}, {"curve", mark_curve}};
    ARRAY_EACH (each, self->screens)
        mark_screen(self, &each->solid);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        entities_find(self->now.world, kinds[i].kind, &self->found);
        ARRAY_EACH (each, self->found)
            kinds[i].mark(self, *each);
    }
}
