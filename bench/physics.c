/* 500 bodies that fall into a pile and never sleep: simulating them, baking them, and playing the bake. */
#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "base/file.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "ecs/timing.h"
#include "edit/baking.h"
#include "edit/operations.h"
#include "physics/simulation.h"
#include "show/physics/bake.h"
#include "show/run.h"

enum { BODIES = 500, SIDE = 7, FPS = 30 };

static void add_wall(json_t *entities, const char *id, double x, double y, double z, json_t *size)
{
    json_object_set_new(entities, id,
                        json_pack("{s:{s:s, s:o}, s:{s:[fff]}}", "body", "kind", "static", "size", size, "transform",
                                  "position", x, y, z));
}

/* A pit keeps them several deep. */
static project *open_pile(const char *const *shapes, int shape_count)
{
    json_t *entities = json_pack("{s:{s:{s:b}}}", "show", "physics", "sleeping", false);
    add_wall(entities, "floor", 0, -0.5, 0, json_pack("[iii]", 9, 1, 9));
    add_wall(entities, "east", 3.2, 5, 0, json_pack("[iii]", 1, 10, 9));
    add_wall(entities, "west", -3.2, 5, 0, json_pack("[iii]", 1, 10, 9));
    add_wall(entities, "north", 0, 5, 3.2, json_pack("[iii]", 9, 10, 1));
    add_wall(entities, "south", 0, 5, -3.2, json_pack("[iii]", 9, 10, 1));
    json_object_set_new(entities, "look", json_pack("{s:{s:[fff]}}", "model", "size", 0.4, 0.5, 0.4));
    for (int i = 0; i < BODIES; i++) {
        const int level = i / (SIDE * SIDE), row = i / SIDE % SIDE;
        char *id = text_format("b%d", i);
        json_object_set_new(entities, id,
                            json_pack("{s:{s:s}, s:{s:s}, s:{s:[fff], s:[iii]}}", "screen", "model", "look", "body",
                                      "shape", shapes[i % shape_count], "transform", "position", 0.75 * (i % SIDE - 3),
                                      0.5 + 0.76 * level, 0.75 * (row - 3), "rotation", i * 37 % 90, i * 53 % 90,
                                      i * 71 % 90));
        free(id);
    }
    json_t *root = json_pack("{s:o}", "entities", entities);
    project *made = project_create(&(project_desc){SCRATCH_FOLDER "/pile.scrim"});
    problems found = {0};
    project_read_json(made, root, &found);
    project_await_media(made, INT64_MAX, &found);
    assert(!found.list.count);
    json_decref(root);
    return made;
}

static void try_simulating(const char *what, project *pile, int seconds)
{
    const scrim_world *snapshot = project_snapshot(pile);
    simulation *running = simulation_create(snapshot, 0, NULL);
    double slowest = 0;
    for (int second = 0; second < seconds; second++) {
        const double start = timing_thread_ns();
        for (int frame = 0; frame < FPS; frame++)
            simulation_advance(running, NULL);
        slowest = fmax(slowest, (timing_thread_ns() - start) / 1e6 / 120);
    }
    const physics_frame *last = simulation_frame(running);
    assert(simulation_age(running) == (int64_t)seconds * FPS);
    for (uint32_t i = 0; i < last->body_count; i++)
        assert(!(last->bodies[i].flags & BODY_SIMULATED) || last->bodies[i].position[1] > 0);
    printf("| A step of %d %s in the slowest second; %u contacts bear load at the end | %.2f ms | 8.33 ms | %s |\n",
           BODIES, what, last->contact_count, slowest, slowest < 1000 / 120.0 ? "met" : "missed");
    simulation_destroy(running);
    shared_release(snapshot);
}

/* Returns the path of its file. */
static char *add_bake(project *pile, int frames)
{
    const scrim_world *snapshot = project_snapshot(pile);
    baking *made = baking_run(&(baking_desc){snapshot, SCRATCH_FOLDER, 0, frames}, NULL);
    assert(made);
    json_t *arguments = baking_arguments(made, snapshot);
    json_decref(operation_apply(pile, "bake", arguments, &(patch){0}, NULL, NULL));
    char *path = text_format(SCRATCH_FOLDER "/%s", json_string_value(json_object_get(arguments, "file")));
    problems found = {0};
    project_await_media(pile, INT64_MAX, &found);
    assert(!found.list.count);
    json_decref(arguments);
    baking_destroy(made);
    shared_release(snapshot);
    return path;
}

static void try_playing(project *pile, int frames)
{
    char *path = add_bake(pile, frames);
    const scrim_world *snapshot = project_snapshot(pile);
    show_run *run = show_run_create(snapshot);
    const stage_state now = {show_run_world(run)};
    const scrim_entity layer_entity = ecs_name_find(snapshot, "bake");
    const scrim_list bodies = GET(snapshot, layer_entity, bake)->bodies;
    double start = timing_thread_ns();
    for (int frame = 0; frame < frames; frame++) {
        show_run_tick(run, &(show_input){.kind = INPUT_TRANSPORT, .command = {VERB_PLAY}}, frame == 0);
        mat4 matrix;
        for (size_t i = 0; i < bodies.count; i++)
            stage_matrix(now, ((const scrim_entity *)bodies.items)[i], matrix);
    }
    const double each = (timing_thread_ns() - start) / 1e6 / frames;
    assert(bake_showing(now).frame == (uint32_t)frames - 1);
    printf("| A frame of the boxes' bake: the tick, and every body's matrix | %.3f ms | 0.2 ms | %s |\n", each,
           each < 0.2 ? "met" : "missed");
    start = timing_thread_ns();
    const bool stale = bake_is_stale(snapshot, layer_entity);
    assert(!stale);
    printf("| Finding whether it is stale | %.2f ms | | |\n", (timing_thread_ns() - start) / 1e6);
    printf("| Its file, for each second | %.1f MB | | |\n", (double)file_stamp_of(path).size / 1e6 / frames * FPS);
    file_remove(path);
    free(path);
    show_run_destroy(run);
    shared_release(snapshot);
}

int main(int count, char **arguments)
{
    const int seconds = count > 1 && text_equal(arguments[1], "--quick") ? 1 : 10;
    printf("| Physics, at 120 Hz with sleeping off | Result | Target | |\n|---|--:|--:|---|\n");
    project *boxes = open_pile(SCRIM_NAMES("box"), 1),
            *mixed = open_pile(SCRIM_NAMES("box", "sphere", "capsule", "hull"), 4);
    try_simulating("boxes", boxes, seconds);
    try_simulating("boxes, spheres, capsules and hulls", mixed, seconds);
    try_playing(boxes, seconds * FPS);
    project_destroy(boxes);
    project_destroy(mixed);
    return 0;
}
