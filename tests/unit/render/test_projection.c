/* PASS_PROJECT on seeded stages. What it shows is compared with a ray caster in tests/e2e. */
#include "kit.h"

#include <math.h>

#include "allocations.h"
#include "base/shared.h"
#include "geometry/mesh.h"
#include "geometry/pose.h"
#include "plan/projection.h"
#include "render/renderer.h"

enum { SURFACES = 3, BEAMS = 2 };

typedef struct stage {
    beam beams[BEAMS];
    const mesh *meshes[SURFACES];
    projection_surface surfaces[SURFACES];
    picture *pictures[SURFACES];
} stage;

static float between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 20) / (1 << 20);
}

static void random_pose(uint64_t *seed, float z, float degrees, float out[4][4])
{
    float position[3], rotation[3];
    for (int i = 0; i < 3; i++) {
        position[i] = between(seed, -0.8F, 0.8F) + (i == 2 ? z : 0);
        rotation[i] = between(seed, -degrees, degrees);
    }
    mat4 pose;
    pose_matrix(position, rotation, (float[]){1, 1, 1}, pose);
    memcpy(out, pose, sizeof pose);
}

/* Slow waves, on which two ways of prefiltering agree. */
static picture *waves(uint64_t *seed, bool opaque)
{
    const int width = 1 + (int)random_below(seed, 200), height = 1 + (int)random_below(seed, 120);
    picture *made = picture_create(PICTURE_RGBA8, width, height);
    made->opaque = opaque;
    for (int y = 0; y < height; y++)
        for (int i = 0; i < 4 * width; i++) {
            const int x = i / 4, channel = i % 4;
            const double wave = sin(3.0 * x / width + channel) * cos(2.0 * y / height + channel);
            made->planes[0][y * made->strides[0] + i] = (uint8_t)(opaque && channel == 3 ? 255 : 160 + 50 * wave);
        }
    return made;
}

static stage random_stage(uint64_t seed)
{
    stage made = {0};
    for (int i = 0; i < BEAMS; i++) {
        float pose[4][4];
        random_pose(&seed, 5, 8, pose);
        const lens glass = {147, 83, between(&seed, 0.9F, 1.4F), {0.05, -0.1}, {between(&seed, -0.3F, 0.3F)}};
        beam_make(&made.beams[i], &glass, pose, 0.1F, 50);
        residual_add(&made.beams[i].optics.warp, (double[]){40, 30}, (double[]){0.5, -0.4});
        residual_solve(&made.beams[i].optics.warp, 80);
    }
    for (int i = 0; i < SURFACES; i++) {
        const mesh_shape shape = i ? (mesh_shape)random_below(&seed, SHAPE_PLANE) : SHAPE_PLANE;
        made.meshes[i] = mesh_of_shape(shape, i ? (float[]){1.2F, 1.5F, 1} : (float[]){6, 4, 1});
        made.surfaces[i] =
            (projection_surface){.to_canvas = {{0.3F, 0, 0, 0.5F}, {0, -0.4F, 0, 0.5F}, {0, 0, -0.1F, 1}},
                                 .outside = {0.5F, 0.5F, 0.6F, 1},
                                 .mapping = random_below(&seed, 3) ? MAPPING_UV : MAPPING_THROWN};
        random_pose(&seed, i ? 0.5F : -1.5F, i ? 180 : 20, made.surfaces[i].to_stage);
        made.pictures[i] = waves(&seed, i != 1);
    }
    return made;
}

static void stage_finish(const stage *self)
{
    for (int i = 0; i < SURFACES; i++) {
        shared_release(self->meshes[i]);
        shared_release(self->pictures[i]);
    }
}

static void add_surfaces(frame_plan *plan, const stage *set, pass_kind kind, const projection_head *head)
{
    const lens *glass = &head->beam.optics.ideal;
    plan_add_pass(plan, kind, plan->passes.count, (int[]){(int)glass->width, (int)glass->height});
    plan_add_details(plan, head, sizeof *head);
    plan_add_details(plan, set->surfaces, sizeof set->surfaces);
    for (int i = 0; i < SURFACES; i++)
        plan_add_block(plan, set->meshes[i]);
}

/* The first beam's view, blended with the second. `tint` stands for a new frame of video. */
static const picture *draw(renderer *by, frame_plan *plan, const stage *set, projection_style style, float tint)
{
    plan_clear(plan);
    for (uint32_t i = 0; i < SURFACES; i++) {
        plan_add_pass(plan, PASS_COMPOSITE, i, (int[]){set->pictures[i]->width, set->pictures[i]->height});
        ARRAY_LAST(plan->passes).draw_count = 1;
        ARRAY_PUSH(plan->textures, shared_retain(set->pictures[i]));
        ARRAY_PUSH(plan->draws, (plan_draw){SOURCE_TEXTURE, i, .crop = {0, 0, 1, 1}, .opacity = 1 - tint,
                                            .to_source = {.xx = 1.0 / set->pictures[i]->width,
                                                          .yy = 1.0 / set->pictures[i]->height}});
    }
    const projection_partner partners[BEAMS] = {{set->beams[0]},
                                                {set->beams[1], beam_plain_lens(&set->beams[1], 147, 83)}};
    projection_head shadow = {set->beams[1], .surface_count = SURFACES};
    shadow.beam.optics = (optics){partners[1].shadow_lens};
    add_surfaces(plan, set, PASS_DEPTH, &shadow);

    const bool blended = style == PROJECT_LIGHT;
    add_surfaces(plan, set, PASS_PROJECT,
                 &(projection_head){set->beams[0], style, 2.2F, SURFACES, blended ? BEAMS : 0});
    for (uint32_t i = 0; i < SURFACES; i++)
        plan_add_input(plan, SOURCE_PASS, i);
    if (blended) {
        plan_add_details(plan, partners, sizeof partners);
        plan_add_details(plan, (uint8_t[]){1, 1, 1, 1, 0, 1}, BEAMS * SURFACES);
        plan_add_input(plan, SOURCE_COLOR, 0);
        plan_add_input(plan, SOURCE_PASS, SURFACES);
    }
    renderer_draw(by, plan);
    return renderer_result(by, SURFACES + 1);
}

static void the_bytes_are_the_same_without_avx2_at_any_thread_count_and_from_a_kept_map(void **state)
{
    (void)state;
    renderer *kept = renderer_create(&(renderer_desc){.threads = 3});
    frame_plan plan = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        renderer *fresh = renderer_create(&(renderer_desc){.threads = 1, .portable = true});
        const stage set = random_stage(seed);
        const projection_style style = seed < 5 ? PROJECT_LIGHT : seed < 7 ? PROJECT_BARE : PROJECT_WIRE;
        draw(kept, &plan, &set, style, 0.5F);
        assert_memory_equal(draw(kept, &plan, &set, style, 0)->planes[0], draw(fresh, &plan, &set, style, 0)->planes[0],
                            147 * 83 * 4);
        renderer_destroy(fresh);
        stage_finish(&set);
    }
    plan_finish(&plan);
    renderer_destroy(kept);
}

static void a_steady_frame_allocates_nothing_whether_or_not_a_screen_moves(void **state)
{
    (void)state;
    renderer *by = renderer_create(&(renderer_desc){.threads = 2});
    frame_plan plan = {0};
    stage set = random_stage(3);
    long before = 0;
    for (int frame = 0; frame < 16; frame++) {
        before = frame == 8 ? allocation_count() : before;
        set.surfaces[1].to_stage[3][0] = 0.05F * (float)MIN(frame % 8, 5);
        draw(by, &plan, &set, PROJECT_LIGHT, 0.01F * (float)(frame + 1));
    }
    assert_int_equal(allocation_count(), before);
    stage_finish(&set);
    plan_finish(&plan);
    renderer_destroy(by);
}

/* Whether no neighbour of a pixel is much unlike it. */
static bool is_smooth(const picture *drawn, int x, int y)
{
    const uint8_t *pixel = drawn->planes[0] + y * drawn->strides[0] + 4 * x;
    for (int i = 0; i < 9 * 3; i++)
        if (abs(pixel[(i / 9 - 1) * drawn->strides[0] + (i / 3 % 3 - 1) * 4 + i % 3] - pixel[i % 3]) > 6)
            return false;
    return true;
}

static void gl_draws_the_same_away_from_edges(void **state)
{
    (void)state;
    renderer *cpu = renderer_create(&(renderer_desc){.threads = 1});
    renderer *gl = renderer_create(&(renderer_desc){.backend = BACKEND_GL});
    assert_contains(renderer_name(gl), "gl (");
    frame_plan plan = {0};
    int compared = 0, unlike = 0;
    for (uint64_t seed = 10; seed < 20; seed++) {
        const stage set = random_stage(seed);
        const picture *a = draw(cpu, &plan, &set, PROJECT_LIGHT, 0), *b = draw(gl, &plan, &set, PROJECT_LIGHT, 0);
        for (int y = 1; y < a->height - 1; y++)
            for (int i = 4; i < 4 * (a->width - 1); i++)
                if (is_smooth(a, i / 4, y)) {
                    compared++;
                    unlike += abs(a->planes[0][y * a->strides[0] + i] - b->planes[0][y * b->strides[0] + i]) > 3;
                }
        stage_finish(&set);
    }
    assert_in_range(compared, 10 * 147 * 83 * 2, INT32_MAX);
    assert_in_range(unlike, 0, compared / 1000);
    plan_finish(&plan);
    renderer_destroy(gl);
    renderer_destroy(cpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_the_same_without_avx2_at_any_thread_count_and_from_a_kept_map),
        cmocka_unit_test(a_steady_frame_allocates_nothing_whether_or_not_a_screen_moves),
        cmocka_unit_test(gl_draws_the_same_away_from_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
