/* What a 1080p frame costs to take through each kind of colour transform on the cpu back end. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/shared.h"
#include "color/tone_map.h"
#include "media/color.h"
#include "render/renderer.h"

enum { WIDTH = 1920, HEIGHT = 1080, THREADS = 2 };

/* A quarter of a frame at 30 a second, and for the costliest, all of one. */
static const double usual_target_ms = 8.3, aces_target_ms = 33.3;

/* From 0 to 1: slow changes across the frame, and grain. */
static double level_at(int x, int y, int channel)
{
    const uint32_t grain = (uint32_t)plan_key((uint64_t)y * WIDTH + x, channel) % 256;
    return 0.48 + 0.45 * sin(x / (170.0 + 60 * channel) + y / (230.0 - 50 * channel)) + grain / 256.0 * 0.04;
}

static const picture *rgba_frame(void)
{
    picture *made = picture_create(PICTURE_RGBA8, WIDTH, HEIGHT);
    made->opaque = true;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
        made->planes[0][i] = i % 4 == 3 ? 255 : (uint8_t)(255 * level_at(i / 4 % WIDTH, i / 4 / WIDTH, i % 4));
    return made;
}

static const picture *ten_bit_frame(void)
{
    picture *made = shared_create(sizeof *made, NULL);
    *made = (picture){PICTURE_YUV, WIDTH, HEIGHT, true, {10, 1, 1, true, .matrix = MATRIX_BT2020}};
    for (int plane = 0; plane < 3; plane++) {
        const int width = WIDTH >> !!plane, height = HEIGHT >> !!plane;
        uint16_t *samples = shared_attach(made, sizeof *samples * width * height + PICTURE_PADDING);
        for (int i = 0; i < width * height; i++)
            samples[i] = (uint16_t)(plane ? 412 + 200 * level_at(i % width, i / width, plane)
                                          : 64 + 660 * level_at(i % width, i / width, 0));
        made->planes[plane] = (uint8_t *)samples;
        made->strides[plane] = (ptrdiff_t)sizeof *samples * width;
    }
    return made;
}

static const lut *table_of(lut_step_kind kind, int size)
{
    lut *made = lut_create();
    lut_step *step = lut_add_even(made, kind, size, NULL, NULL);
    for (size_t i = 0; i < lut_step_floats(step); i++)
        step->table[i] = (float)(i % 97) / 97;
    return made;
}

static const lut *baked_of(const color_conversion *conversion)
{
    const lut *baked = shared_retain(conversion->baked);
    shared_release(conversion);
    return baked;
}

static double process_ms(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

/* Takes over the lut. The input alternates between two addresses, so that no frame is reused. */
static void measure(const char *name, const picture *frame, const lut *baked, double target_ms, int frames)
{
    renderer *drawing = renderer_create(&(renderer_desc){THREADS});
    picture *twin = shared_create(sizeof *twin, NULL);
    *twin = *frame;
    frame_plan plan = {0};
    double began_cpu_ms = 0;
    int64_t began_ns = 0;
    for (int i = -2; i < frames; i++) {
        if (!i) {
            began_cpu_ms = process_ms();
            began_ns = clock_now_ns();
        }
        plan_clear(&plan);
        ARRAY_PUSH(plan.textures, shared_retain(i % 2 ? frame : twin));
        plan_add_pass(&plan, PASS_LUT, 1, (int[]){WIDTH, HEIGHT});
        plan_add_input(&plan, SOURCE_TEXTURE, 0);
        plan_add_details(&plan, &(lut_details){1}, sizeof(lut_details));
        plan_add_block(&plan, baked);
        renderer_draw(drawing, &plan);
    }
    const double ms = (double)(clock_now_ns() - began_ns) / NS_PER_MS / frames;
    printf("| %s | %d | %.1f | %.1f | %.1f, %s |\n", name, baked->count, (process_ms() - began_cpu_ms) / frames, ms,
           target_ms, ms <= target_ms ? "met" : "missed");
    plan_finish(&plan);
    renderer_destroy(drawing);
    shared_release(twin);
    shared_release(baked);
}

int main(int count, char **arguments)
{
    const int frames = count > 1 && !strcmp(arguments[1], "--quick") ? 4 : 150;
    const picture *rgba = rgba_frame(), *deep = ten_bit_frame();
    const color_config *config = color_config_read(NULL, NULL);
    const palette *show = color_palette_create(config, "sRGB", "", NULL);
    printf("| A 1080p frame on %d threads | Steps | Processor time, ms | Clock, ms | Target |\n|---|---|---|---|---|\n",
           THREADS);
    measure("1D .cube of 1024", rgba, table_of(LUT_CURVES, 1024), usual_target_ms, frames);
    measure("3D .cube of 33", rgba, table_of(LUT_CUBE, 33), usual_target_ms, frames);
    measure("3D .cube of 65", rgba, table_of(LUT_CUBE, 65), usual_target_ms, frames);
    measure("10-bit PQ, tone-mapped", deep, tone_map_create(&(signal_tags){AVCOL_TRC_SMPTE2084, AVCOL_PRI_BT2020}),
            usual_target_ms, frames);
    measure("10-bit HLG, tone-mapped", deep, tone_map_create(&(signal_tags){AVCOL_TRC_ARIB_STD_B67, AVCOL_PRI_BT2020}),
            usual_target_ms, frames);
    measure("10-bit S-Log3 to sRGB", deep, baked_of(color_input_create(show, "Sony S-Log3", NULL)), usual_target_ms,
            frames);
    measure("sRGB to Display P3", rgba, baked_of(color_display_create(show, "Display P3", "Standard", NULL)),
            usual_target_ms, frames);
    measure("sRGB through the ACES view", rgba, baked_of(color_display_create(show, "sRGB", "ACES", NULL)),
            aces_target_ms, frames);
    shared_release(show);
    shared_release(config);
    shared_release(rgba);
    shared_release(deep);
    return 0;
}
