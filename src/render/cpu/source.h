/* Reading part of a picture of any format as texels. */
#pragma once

#include "cpu/kernels.h"

/* Starts to bring memory into the second cache, which holds a processor up less than the first does. Tiles jump about
 * too much for it to guess what they read next. */
static inline void prefetch_bytes(const void *start, int size)
{
    /* Without this, GCC finds that the function has no effect and drops its calls. */
    __asm__ volatile("");
    size += (int)((uintptr_t)start % 64);
    start = (const char *)start - (uintptr_t)start % 64;
    for (int i = 0; i < size; i += 64)
        __builtin_prefetch((const char *)start + i, 0, 2);
}

typedef struct source {
    const picture *pixels;
    alpha_form form;
    yuv_factors factors;
} source;

source source_make(const picture *pixels, alpha_mode alpha);
/* The strip may have any width. It is not passed by value, because copying what has just been written waits for every
 * earlier store, such as those of the last strip. */
void source_decode(const source *from, const kernels *run, const strip *part);
/* Starts to bring a strip into the cache, if it is not below the picture. */
void source_prefetch(const source *from, int left, int right, int y);

/* How many rows ahead of its decoding a strip is best asked for. */
#define PREFETCH_ROWS (3 * STRIP_HEIGHT)
