/* What it costs `cpu` to draw a 1080p output's surfaces on two threads, from a source that changes every frame. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "base/shared.h"
#include "base/text.h"
#include "plan/warp.h"
#include "render/renderer.h"

enum { WIDTH = 1920, HEIGHT = 1080, SOURCES = 4, MOST_FRAMES = 300, GRID = 9 };

#define PIN .corners = {0.03F, 0.02F, 0.98F, 0.05F, 0.96F, 0.99F, 0.01F, 0.95F}
#define BLEND .region = {0, 0, 1, 1}, .edges = {0.2F, 0.2F, 0, 0}, .gamma = 2.2F

typedef struct trial {
    const char *name;
    plan_surface placed;
    double target_ms;
    bool moves, warped, masked;
} trial;

static picture *make_source(uint32_t seed)
{
    picture *made = picture_create(PICTURE_RGBA8, WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++) {
        seed = seed * 1664525 + 1013904223;
        made->planes[0][i] = i % 4 == 3 ? 255 : (uint8_t)(seed >> 24);
    }
    made->opaque = true;
    return made;
}

static surface_shape *make_shape(const trial *of)
{
    static const float diamond[4][2] = {{0.5F, 0}, {1, 0.5F}, {0.5F, 1}, {0, 0.5F}};
    static const shape_mask soft = {0, 4, true, 40};
    surface_shape *shape = shared_create(sizeof *shape, NULL);
    float(*grid)[2] = shared_attach(shape, sizeof *grid * GRID * GRID);
    for (int y = 0; y < GRID; y++) {
        for (int x = 0; x < GRID; x++) {
            grid[y * GRID + x][0] = (float)x / (GRID - 1) + 0.004F * sinf((float)y);
            grid[y * GRID + x][1] = (float)y / (GRID - 1) + 0.01F * sinf((float)x / 2);
        }
    }
    if (of->warped)
        *shape = (surface_shape){GRID, GRID, (const float(*)[2])grid};
    if (of->masked)
        *shape = (surface_shape){.masks = &soft, diamond, 1, 4};
    return shape;
}

static double milliseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* Gives the median frame's time on the clock, and on the processor. */
static void measure(const trial *of, picture *const sources[SOURCES], int frames, double medians[2])
{
    static const clockid_t clocks[2] = {CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID};
    renderer *drawing = renderer_create(&(renderer_desc){.threads = 2});
    surface_shape *shape = make_shape(of);
    frame_plan plan = {0};
    double times[2][MOST_FRAMES];
    for (int frame = 0; frame < frames; frame++, plan_clear(&plan)) {
        plan_surface placed = of->placed;
        placed.corners[0] += of->moves ? (float)frame / 10000 : 0;
        ARRAY_PUSH(plan.textures, shared_retain(sources[frame % SOURCES]));
        plan_add_pass(&plan, PASS_WARP, 1, (int[2]){WIDTH, HEIGHT});
        plan_add_input(&plan, SOURCE_TEXTURE, 0);
        plan_add_details(&plan, &(warp_tone){1, 1}, sizeof(warp_tone));
        plan_add_details(&plan, &placed, sizeof placed);
        plan_add_block(&plan, shape);
        const double start[2] = {milliseconds_on(clocks[0]), milliseconds_on(clocks[1])};
        renderer_draw(drawing, &plan);
        for (int i = 0; i < 2; i++)
            times[i][frame] = milliseconds_on(clocks[i]) - start[i];
    }
    for (int i = 0; i < 2; i++) {
        qsort(times[i], (size_t)frames, sizeof times[i][0], compare_times);
        medians[i] = times[i][frames / 2];
    }
    plan_finish(&plan);
    shared_release(shape);
    renderer_destroy(drawing);
}

int main(int count, char **arguments)
{
    static const trial trials[] = {
        {"Corner pin, with two blend zones of a fifth", {PIN, BLEND}, 5},
        {"The same, with a corner moving", {PIN, BLEND}, 5, .moves = true},
        {"The same, still, with a smooth warp of 9 by 9", {PIN, BLEND, .smooth = true}, .warped = true},
        {"The same, with a soft mask instead", {PIN, BLEND}, .masked = true},
        {"The same, with black lift instead", {PIN, BLEND, .lift = 0.04F}},
        {"Shrunk to about a third", {{0, 0, 0.35F, 0.01F, 0.33F, 0.35F, 0.01F, 0.33F}, BLEND}},
        {"Placed 1:1", {{0, 0, 1, 0, 1, 1, 0, 1}, {0, 0, 1, 1}, .gamma = 2.2F, .exact = true}},
    };
    const int frames = count > 1 && text_equal(arguments[1], "--quick") ? 21 : MOST_FRAMES;
    picture *sources[SOURCES];
    for (uint32_t i = 0; i < SOURCES; i++)
        sources[i] = make_source(i);
    printf(
        "| A 1080p output on cpu, two threads | Median frame | Processor time | Target | |\n|---|--:|--:|--:|---|\n");
    for (const trial *each = trials; each < trials + COUNT_OF(trials); each++) {
        double medians[2];
        measure(each, sources, frames, medians);
        printf("| %s | %.2f ms | %.2f ms | ", each->name, medians[0], medians[1]);
        if (each->target_ms > 0)
            printf("%.0f ms | %s |\n", each->target_ms, medians[0] <= each->target_ms ? "met" : "missed");
        else
            printf("| |\n");
    }
    for (int i = 0; i < SOURCES; i++)
        shared_release(sources[i]);
    return 0;
}
