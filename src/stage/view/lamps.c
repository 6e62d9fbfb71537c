/* Projectors, lights and the glow of LED screens. */
#include "view/listing.h"

#include <cglm/box.h>
#include <cglm/mat4.h>
#include <string.h>

#include "geometry/pose.h"

enum { MOST_GLOWS = 4, GLOW_SAMPLES = 12 };

/* Where a spot or a point has its `intensity`. */
static const float rated_metres = 5;
/* An LED wall is far brighter than the view can show it. */
static const float glow_gain = 2.5F;

static view_lamp placed_lamp(view_lamp_kind kind, uint64_t key, mat4 to_stage, float half_width)
{
    view_lamp lamp = {kind, key, .bounds = {-half_width, -half_width, half_width, half_width}, 0.1F, 1000};
    for (int row = 0; row < 3; row++) {
        glm_vec3_scale(to_stage[row], row ? -1 : 1, lamp.from_stage[row]);
        lamp.from_stage[row][3] = -glm_vec3_dot(lamp.from_stage[row], to_stage[3]);
    }
    return lamp;
}

static void add_projector(view_lister *self, const stage_picture *thrown)
{
    projector settings;
    beam light;
    if (!projector_beam(self->now, thrown->owner, &settings, &light))
        return;
    const lens *ideal = &light.optics.ideal;
    double centre[2];
    lens_pixel_of_direction(ideal, (double[2]){0}, centre);
    view_lamp lamp = {LAMP_PROJECTOR,
                      thrown->owner.bits,
                      .near = light.near,
                      .far = light.far,
                      .light = {1, 1, 1},
                      .shown = thrown->shown,
                      .focal = (float)(ideal->throw_ratio * ideal->width),
                      .centre = {(float)centre[0], (float)centre[1]},
                      .distortion = {settings.distortion[0], settings.distortion[1]},
                      .fold_squared = (float)fmin(lens_fold_squared(ideal), 1e30),
                      .gamma = settings.gamma};
    memcpy(lamp.from_stage, light.from_stage, sizeof lamp.from_stage);
    memcpy(lamp.bounds, light.bounds, sizeof lamp.bounds);
    ARRAY_PUSH(self->list.lamps, lamp);
}

/* Its shadow map takes in the whole stage, to a whole step, so that shadows hold still while things move. */
static view_lamp sun_over(view_lister *self, uint64_t key, mat4 to_stage)
{
    view_lamp lamp = placed_lamp(LAMP_SUN, key, to_stage, 0);
    mat4 from_stage = GLM_MAT4_IDENTITY_INIT;
    memcpy(from_stage, lamp.from_stage, sizeof lamp.from_stage);
    glm_mat4_transpose(from_stage);
    vec3 box[2];
    glm_aabb_transform(self->bounds, from_stage, box);
    const float step = exp2f(ceilf(log2f(fmaxf(glm_aabb_size(box), 1) / 32)));
    for (int axis = 0; axis < 3; axis++) {
        *(axis < 2 ? &lamp.bounds[axis] : &lamp.near) = (floorf(box[0][axis] / step) - 1) * step;
        *(axis < 2 ? &lamp.bounds[axis + 2] : &lamp.far) = (ceilf(box[1][axis] / step) + 1) * step;
    }
    return lamp;
}

static void add_lit(view_lister *self, view_lamp lamp, const stage_light *given)
{
    const float strength = given->intensity * given->color[3] * (lamp.kind == LAMP_SUN ? 1 : glm_pow2(rated_metres));
    for (int i = 0; i < 3; i++)
        lamp.light[i] = powf(fmaxf(given->color[i], 0), VIEW_GAMMA) * strength;
    ARRAY_PUSH(self->list.lamps, lamp);
}

static void add_point(view_lister *self, scrim_entity entity, const float position[3], const stage_light *given)
{
    static const vec3 turns[] = {{0}, {0, 90}, {0, 180}, {0, 270}, {90}, {-90}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        mat4 to_stage;
        pose_matrix(position, turns[i], GLM_VEC3_ONE, to_stage);
        add_lit(self, placed_lamp(LAMP_FACE, plan_key(entity.bits, i), to_stage, 1.05F), given);
    }
}

static void add_light(view_lister *self, scrim_entity entity, const stage_light *given)
{
    mat4 to_stage;
    stage_rigid_matrix(self->now, entity, to_stage);
    if (given->kind == LIGHT_POINT) {
        add_point(self, entity, to_stage[3], given);
    } else if (given->kind == LIGHT_SUN) {
        add_lit(self, sun_over(self, entity.bits, to_stage), given);
    } else {
        const float radius = tanf(glm_rad(given->angle) / 2);
        view_lamp lamp = placed_lamp(LAMP_SPOT, entity.bits, to_stage, radius * 1.02F);
        lamp.cone[0] = radius * fminf(1 - given->softness, 0.995F);
        lamp.cone[1] = radius;
        add_lit(self, lamp, given);
    }
}

static void add_working_light(view_lister *self)
{
    mat4 to_stage;
    pose_matrix(GLM_VEC3_ZERO, (vec3){-50, -35, 0}, GLM_VEC3_ONE, to_stage);
    view_lamp lamp = sun_over(self, 0, to_stage);
    lamp.spares_screens = true;
    add_lit(self, lamp, &(stage_light){.color = {1, 0.96F, 0.9F, 1}, .intensity = 0.6F});
}

static void add_lights(view_lister *self)
{
    entities_with(self->now.world, "light", &self->lights);
    int lit = 0;
    ARRAY_EACH (each, self->lights) {
        stage_light given;
        if (STAGE_READ(self->now, *each, stage_light, &given) && given.enabled && given.intensity > 0 &&
            lit++ < LIGHTS_MOST)
            add_light(self, *each, &given);
    }
    if (!self->lights.count)
        add_working_light(self);
}

static void find_mean_light(const picture *shown, float light[3])
{
    for (int i = 0; i < GLOW_SAMPLES * GLOW_SAMPLES; i++) {
        const ptrdiff_t x = (2 * (i % GLOW_SAMPLES) + 1) * shown->width / (2 * GLOW_SAMPLES);
        const ptrdiff_t y = (2 * (i / GLOW_SAMPLES) + 1) * shown->height / (2 * GLOW_SAMPLES);
        const uint8_t *pixel = shown->planes[0] + y * shown->strides[0] + 4 * x;
        for (int channel = 0; channel < 3; channel++)
            light[channel] +=
                powf((float)(pixel[channel] * pixel[3]) / (255 * 255), VIEW_GAMMA) / (GLOW_SAMPLES * GLOW_SAMPLES);
    }
}

/* Its +z is the screen's. */
static view_lamp glow_of(stage_solid *placed, const picture *shown)
{
    view_lamp lamp = {LAMP_GLOW, placed->entity.bits};
    vec3 *box = (vec3 *)placed->mesh->bounds, middle;
    glm_aabb_center(box, middle);
    glm_mat4_mulv3(placed->matrix, middle, 1, middle);
    for (int axis = 0; axis < 3; axis++) {
        lamp.reach[axis] = (box[1][axis] - box[0][axis]) / 2 * glm_vec3_norm(placed->matrix[axis]);
        glm_vec3_normalize_to(placed->matrix[axis], lamp.from_stage[axis]);
        lamp.from_stage[axis][3] = -glm_vec3_dot(lamp.from_stage[axis], middle);
    }
    find_mean_light(shown, lamp.light);
    glm_vec3_scale(lamp.light, glow_gain, lamp.light);
    return lamp;
}

static int compare_sizes(const void *first, const void *second, const void *context)
{
    (void)context;
    const view_lamp *a = first, *b = second;
    const float sizes[2] = {glm_vec3_norm2((float *)a->reach), glm_vec3_norm2((float *)b->reach)};
    return sizes[0] != sizes[1] ? COMPARE(sizes[1], sizes[0]) : COMPARE(a->key, b->key);
}

static void add_glows(view_lister *self)
{
    view_list *list = &self->list;
    const size_t first = list->lamps.count;
    ARRAY_EACH (placed, self->screens) {
        if (GET(self->now.world, placed->solid.entity, screen)->kind != SCREEN_LED)
            continue;
        ARRAY_EACH (each, self->pictures->list) {
            if (each->owner.bits == placed->solid.entity.bits) {
                ARRAY_PUSH(list->lamps, glow_of(&placed->solid, each->shown));
                break;
            }
        }
    }
    if (list->lamps.count <= first + MOST_GLOWS)
        return;
    memory_sort(list->lamps.items + first, list->lamps.count - first, sizeof(view_lamp), compare_sizes, NULL);
    list->lamps.count = first + MOST_GLOWS;
}

void list_lamps(view_lister *self)
{
    ARRAY_EACH (each, self->pictures->list)
        add_projector(self, each);
    if (self->list.heat)
        return;
    add_lights(self);
    add_glows(self);
}
