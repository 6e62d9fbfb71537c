/* What a frame of the 3D view costs, on a typical stage and among many props. */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/shared.h"
#include "ecs/names.h"
#include "edit/project.h"
#include "render/view_renderer.h"
#include "show/stage_moment.h"
#include "stage/view_lister.h"

typedef struct trial {
    const char *name;
    int props, size[2];
    bool live, moving;
} trial;

static const char typical[] =
    "{\"entities\": {\"eye\": {\"camera\": {}, \"transform\": {\"position\": [0, 4, 18], \"rotation\": [-5, 0, 0]}},"
    "\"wall\": {\"screen\": {\"size\": [16, 6]}, \"transform\": {\"position\": [0, 3, -4]}},"
    "\"led\": {\"screen\": {\"kind\": \"led\", \"size\": [1, 5]}, \"transform\": {\"position\": [9, 2.5, 0]}},"
    "\"crate\": {\"model\": {\"size\": [0.1, 0.3, 0.1]}}}}";

static json_t *placed(const char *kind, json_t *fields, const double position[3], double pitch)
{
    return json_pack("{s:o, s:{s:[fff], s:[fii]}}", kind, fields, "transform", "position", position[0], position[1],
                     position[2], "rotation", pitch, 0, 0);
}

static const scrim_world *make_stage(int props)
{
    json_t *root = json_loads(typical, 0, NULL), *entities = json_object_get(root, "entities");
    char id[32];
    for (int i = 0; i < 3; i++) {
        snprintf(id, sizeof id, "projector %d", i);
        json_object_set_new(entities, id, placed("projector", json_object(), (double[]){4.5 * (i - 1), 5, 7}, -10));
        snprintf(id, sizeof id, "light %d", i);
        json_object_set_new(entities, id, placed("light", json_object(), (double[]){4.0 * (i - 1), 7, 5}, -55));
    }
    for (int i = 0; i < props; i++) {
        const double position[3] = {i * 37 % 101 * 0.16 - 8, 0.15, 12.0 * i / props - 3};
        snprintf(id, sizeof id, "prop %d", i);
        json_object_set_new(entities, id, placed("prop", json_pack("{s:s}", "model", "crate"), position, 0));
    }
    project *made = project_create(&(project_desc){0});
    problems found = {0};
    project_read_json(made, root, &found);
    assert(!found.list.count);
    const scrim_world *snapshot = project_snapshot(made);
    project_destroy(made);
    json_decref(root);
    return snapshot;
}

/* The pictures are all new, as those of video are. */
static void renew(stage_pictures *pictures, picture_pool *pool)
{
    ARRAY_EACH (each, pictures->list) {
        picture *fresh = picture_pool_take(pool, PICTURE_RGBA8, 1920, 1080);
        memset(fresh->planes[0], 200, picture_packed_size(PICTURE_RGBA8, 1920, 1080));
        shared_release(each->shown);
        each->shown = fresh;
    }
}

static void run_trial(const trial *asked, int frames)
{
    static const char *const owners[] = {"led", "projector 0", "projector 1", "projector 2"};
    const scrim_world *world = make_stage(asked->props);
    stage_pictures pictures = {0};
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        ARRAY_PUSH(pictures.list, (stage_picture){ecs_name_find(world, owners[i]), {.share = 1}});
    picture_pool pool = {0};
    view_lister *lister = view_lister_create();
    view_renderer *back_end = view_renderer_create(asked->live, log_to_stderr());
    double wall = 0, processor = 0;
    for (int frame = -1; frame < frames; frame++) {
        renew(&pictures, &pool);
        const int64_t start = clock_now_ns();
        const clock_t used = clock();
        const view_list *list = view_lister_list(lister, (stage_state){world, &stage_at_rest}, &pictures,
                                                 ecs_name_find(world, "eye"), asked->size);
        list->instances.items->to_stage[1][3] += asked->moving ? 0.01F * (float)frame : 0;
        const picture *shown = view_renderer_draw(back_end, list, NULL);
        assert(shown);
        shared_release(shown);
        wall += frame < 0 ? 0 : (double)(clock_now_ns() - start) / NS_PER_MS / frames;
        processor += frame < 0 ? 0 : 1000.0 * (double)(clock() - used) / CLOCKS_PER_SEC / frames;
    }
    const view_counts counts = view_renderer_counts(back_end);
    const int meshes = 5; /* the props', the two screens', and the two of the bodies */
    printf("| %s | %d by %d | %.0f ms | %.0f ms | %d in %d | one a mesh a pass | %s |\n", asked->name, asked->size[0],
           asked->size[1], wall, processor, counts.mesh_draws, counts.mesh_passes,
           counts.mesh_draws <= meshes * counts.mesh_passes ? "met" : "missed");
    view_renderer_destroy(back_end);
    view_lister_destroy(lister);
    ARRAY_EACH (each, pictures.list)
        shared_release(each->shown);
    stage_pictures_finish(&pictures);
    picture_pool_finish(&pool);
    shared_release(world);
}

int main(int count, char **arguments)
{
    static const trial trials[] = {
        {"Live, 20 props", 20, {640, 360}, true},
        {"Live, 20 props", 20, {1280, 720}, true},
        {"Live, 20 props, one moving", 20, {1280, 720}, true, true},
        {"Live, 10,000 props", 10000, {1280, 720}, true},
        {"Live, 10,000 props, one moving", 10000, {1280, 720}, true, true},
        {"Film, 20 props", 20, {1280, 720}},
    };
    const bool quick = count > 1 && text_equal(arguments[1], "--quick");
    printf("Three projectors and an LED screen, each with a new 1080p picture on every frame, and three spots.\n\n"
           "| Stage | Size | A frame | Processor time | Draw calls, in passes | Target | |\n"
           "|---|---|---|---|---|---|---|\n");
    for (size_t i = 0; i < (quick ? 1 : COUNT_OF(trials)); i++)
        run_trial(&trials[i], quick ? 1 : trials[i].live ? 8 : 3);
    return 0;
}
