/* Generators: components that draw a layer's picture. Such a component has
 *
 *     .implements = SCRIM_ROLES({"generator", &its_scrim_generator})
 *
 * and its layer then fades, moves, routes and blends like any other. */
#ifndef SCRIM_GENERATOR_H
#define SCRIM_GENERATOR_H

#include <scrim/field.h>

#define SCRIM_MAX_CONTROLS 32

/* All that a generator may depend on. It lasts for one call, and only ever grows at the end. */
typedef struct scrim_generator_call {
    const void *values; /* the component, with its keys and overrides applied */
    void *state;        /* `state_bytes` that only `start` and `step` may change */
    int64_t ticks;      /* how long the layer has run, from 0 */
    scrim_rate fps;     /* ticks a second */
    uint64_t seed;      /* the layer's `random/seed` */

    /* One for each of the table's `controls`. They are zero in steps that only catch up with the timeline. */
    const double *controls;  /* the last value that was sent; 0 until one is */
    const uint32_t *presses; /* in `step`, how often a value other than 0 was sent since the step before */
} scrim_generator_call;

/* R, G, B and A bytes with straight alpha, in rows from the top. */
typedef struct scrim_image {
    uint8_t *pixels;
    size_t stride; /* bytes from one row to the next */
    int32_t width, height;
} scrim_image;

/* Only `size` and `draw` are needed. The functions run on the show's thread, so they must not wait. */
typedef struct scrim_generator {
    uint32_t size;
    /* Paints an image that comes transparent. It is called only when something in `now` has changed. */
    void (*draw)(const scrim_generator_call *now, const scrim_image *image);
    /* Changes the image's width and height, which come as the canvas's. The image is fitted into the layer's box. With
     * a side outside 1 to 16384, nothing is drawn. */
    void (*measure)(const scrim_generator_call *now, int32_t size[2]);

    /* The state is plain data with no pointers, as Scrim copies it. It begins as zeros, `start` makes it that of tick
     * 0, and each `step` brings it to `now->ticks` from the tick before. */
    uint32_t state_bytes;
    void (*start)(const scrim_generator_call *now);
    void (*step)(const scrim_generator_call *now);
    uint32_t most_steps; /* that one tick of a live show may take to catch up after a seek; 0 is 256 */

    const char *const *controls; /* the names of its input, ending with NULL */
    bool still;                  /* it does not depend on time, so `ticks` is always 0 and it is seldom drawn */
    bool opaque;                 /* `draw` sets every pixel, with an alpha of 255, so the image comes uncleared */

    /* In place of `still` and `opaque`, where the answer depends on the values. `is_still` is for one with no state. */
    bool (*is_still)(const scrim_generator_call *now);
    bool (*is_opaque)(const scrim_generator_call *now);
} scrim_generator;

#endif
