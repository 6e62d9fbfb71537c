/* Picking in a large mesh and among many props, and what a large stage costs the show thread. */
#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "base/file.h"
#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "ecs/timing.h"
#include "edit/project.h"
#include "show/camera.h"
#include "show/run.h"
#include "show/stage_moment.h"
#include "show/stage_rays.h"

enum { COLUMNS = 64, ROWS = 36, ROUNDS = 5 };

static const char model_path[] = SCRATCH_FOLDER "/picking.obj";

static void report(const char *what, double result, const char *unit, double target)
{
    printf("| %s | %.*f %s | ", what, result < 100 ? 2 : 0, result, unit);
    if (target > 0)
        printf("%.0f %s | %s |\n", target, unit, result <= target ? "met" : "missed");
    else
        printf("| |\n");
}

/* A crumpled ball, so that rays graze many folds on their way. */
static void write_model(int rings)
{
    FILE *file = fopen(model_path, "w");
    assert(file);
    const int around = 2 * rings;
    for (int ring = 0; ring <= rings; ring++) {
        for (int step = 0; step < around; step++) {
            double down = M_PI * (ring + 0.5) / (rings + 1), turn = 2 * M_PI * step / around;
            double radius = 4 + 0.6 * sin(23 * down) * sin(31 * turn), out = radius * sin(down);
            fprintf(file, "v %.5f %.5f %.5f\n", out * sin(turn), radius * cos(down), out * cos(turn));
        }
    }
    for (int at = 0; at < rings * around; at++) {
        int next = at - at % around + (at + 1) % around;
        fprintf(file, "f %d %d %d %d\n", at + 1, at + around + 1, next + around + 1, next + 1);
    }
    fclose(file);
}

/* Takes over the entities, and adds a camera called "eye". */
static show_run *start_show(json_t *entities)
{
    json_object_set_new(entities, "eye", json_pack("{s:{}, s:{s:[iii]}}", "camera", "transform", "position", 0, 0, 12));
    json_t *root = json_pack("{s:o}", "entities", entities);
    project *made = project_create(&(project_desc){0});
    problems found = {0};
    project_read_json(made, root, &found);
    project_await_media(made, INT64_MAX, &found);
    assert(!found.list.count);
    json_decref(root);
    const scrim_world *snapshot = project_snapshot(made);
    show_run *run = show_run_create(snapshot);
    shared_release(snapshot);
    project_destroy(made);
    return run;
}

static void seek(show_run *run, int64_t frame)
{
    show_run_tick(run, &(show_input){.kind = INPUT_TRANSPORT, .command = {VERB_SEEK, .frame = frame}}, 1);
}

/* The mean and the slowest, in microseconds, from a pixel to all that is known of its hit. Each is cast only once, so
 * that the caches have not seen it. */
static void pick_all_over(const scrim_world *world, bool lists_each_time, double taken[2])
{
    const stage_state now = {world};
    stage_targets targets = {0};
    stage_targets_list(&targets, now);
    int hits = 0;
    taken[0] = taken[1] = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int scattered = i * 1009 % (COLUMNS * ROWS), row = scattered / COLUMNS;
        double start = timing_thread_ns();
        if (lists_each_time)
            stage_targets_list(&targets, now);
        camera_view view;
        camera_view_of(now, ecs_name_find(world, "eye"), false, (int[2]){COLUMNS, ROWS}, &view);
        ray along = camera_ray(&view, (float[2]){(float)(scattered % COLUMNS) + 0.5F, (float)row + 0.5F});
        stage_hit hit;
        hits += stage_cast(&targets, &along, &hit);
        double microseconds = (timing_thread_ns() - start) / 1000;
        taken[0] += microseconds / (COLUMNS * ROWS);
        taken[1] = fmax(taken[1], microseconds);
    }
    assert(hits > COLUMNS * ROWS / 4);
    ARRAY_FREE(targets);
}

static void try_large_mesh(int rings)
{
    write_model(rings);
    int64_t start = clock_now_ns();
    show_run *run = start_show(json_pack("{s:{s:{}, s:{s:s}}}", "set", "prop", "model", "file", model_path));
    double seconds = (double)(clock_now_ns() - start) / NS_PER_SECOND, taken[2];
    file_remove(model_path);
    const scrim_world *world = show_run_world(run);
    char *what = text_format("Reading an OBJ of %u triangles, with its tree and edges",
                             stage_mesh(world, ecs_name_find(world, "set"))->triangle_count);
    report(what, seconds, "s", 0);
    free(what);
    pick_all_over(world, true, taken);
    report("A pick in it, on average", taken[0], "µs", 1000);
    report("The slowest of 2,304 picks", taken[1], "µs", 1000);
    show_run_destroy(run);
}

static void add_numbered(json_t *entities, const char *prefix, int number, json_t *components)
{
    char *id = text_format("%s%d", prefix, number);
    json_object_set_new(entities, id, components);
    free(id);
}

static json_t *move_of(const char *target, int start)
{
    return json_pack("{s:{s:i, s:i}, s:{s:s}, s:{s:[[ii][ii]]}}", "layer", "start", start, "duration", 10, "animate",
                     "target", target, "keys", "transform/position/z", 0, 0, 10, 1);
}

static double microseconds_to_copy(show_run *run)
{
    stage_recorder *recorder = stage_recorder_create(show_run_world(run));
    stage_moment moment = {0};
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = timing_thread_ns();
        stage_recorder_take(recorder, &moment);
        best = fmin(best, (timing_thread_ns() - start) / 1000);
    }
    stage_moment_finish(&moment);
    stage_recorder_destroy(recorder);
    return best;
}

static double microseconds_to_list(const scrim_world *world)
{
    stage_targets targets = {0};
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = timing_thread_ns();
        stage_targets_list(&targets, (stage_state){world});
        best = fmin(best, (timing_thread_ns() - start) / 1000);
    }
    ARRAY_FREE(targets);
    return best;
}

static void try_many_props(int side, int moving)
{
    json_t *entities = json_pack("{s:{s:{s:s, s:[fff]}}}", "ball", "model", "shape", "sphere", "size", 0.2, 0.2, 0.2);
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        add_numbered(entities, "p", i,
                     json_pack("{s:{s:s}, s:{s:[ffi], s:[iii]}}", "prop", "model", "ball", "transform", "position",
                               0.15 * (i % side - side / 2.0), 0.15 * (row - side / 2.0), 0, "rotation", 10, i, 30));
        char *target = text_format("p%d", i);
        if (i < moving)
            add_numbered(entities, "m", i, move_of(target, 0));
        free(target);
    }
    show_run *run = start_show(entities);
    seek(run, 5);
    char *what = text_format("Copying out a tick of %d props, %d of them moving", side * side, moving);
    report(what, microseconds_to_copy(run), "µs", 0);
    free(what);
    if (moving < side * side) {
        double taken[2];
        pick_all_over(show_run_world(run), false, taken);
        report("Placing them all, once for any number of picks", microseconds_to_list(show_run_world(run)), "µs", 0);
        report("A pick among them, on average", taken[0], "µs", 1000);
    }
    show_run_destroy(run);
}

static void try_many_moves(int count)
{
    enum { READINGS = 10000 };
    json_t *entities = json_pack("{s:{s:{}}}", "wall", "screen");
    for (int i = 0; i < count; i++)
        add_numbered(entities, "m", i, move_of("wall", 20 * i));
    show_run *run = start_show(entities);
    seek(run, 20 * (count / 2) + 5);
    const stage_state now = {show_run_world(run)};
    const scrim_entity wall = ecs_name_find(now.world, "wall");
    mat4 matrix;
    double start = timing_thread_ns();
    for (int i = 0; i < READINGS; i++)
        stage_matrix(now, wall, matrix);
    double nanoseconds = (timing_thread_ns() - start) / READINGS;
    assert(matrix[3][2] == 0.5F);
    char *what = text_format("The pose of a screen that has %d moves", count);
    report(what, nanoseconds, "ns", 0);
    free(what);
    show_run_destroy(run);
}

int main(int count, char **arguments)
{
    bool quick = count > 1 && text_equal(arguments[1], "--quick");
    printf("| The stage | Result | Target | |\n|---|--:|--:|---|\n");
    try_large_mesh(quick ? 50 : 500);
    try_many_props(quick ? 50 : 100, 100);
    try_many_props(quick ? 20 : 100, quick ? 400 : 10000);
    try_many_moves(10);
    try_many_moves(quick ? 1000 : 10000);
    return 0;
}
