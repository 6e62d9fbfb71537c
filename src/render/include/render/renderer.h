/* Executes frame plans. */
#pragma once

#include "base/thread.h"
#include "plan/plan.h"

typedef struct renderer renderer;

typedef struct renderer_desc {
    int threads;              /* 0: one for each core */
    thread_priority priority; /* of the threads that help the caller */
    bool portable;            /* use no special instructions; the bytes are the same */
} renderer_desc;

renderer *renderer_create(const renderer_desc *desc);
void renderer_destroy(renderer *self);

/* For people, such as "cpu (AVX2, 2 threads)". */
const char *renderer_name(const renderer *self);

/* Draws every pass. The result is the same at any thread count. */
void renderer_draw(renderer *self, const frame_plan *plan);

/* What a pass of the last plan made: RGBA8 with straight alpha and packed rows. It lasts until the next draw, or for as
 * long as it is retained, on any thread. A pass that did not change gives the same picture as before. */
const picture *renderer_result(const renderer *self, uint32_t pass);
