/* A running show behind a gate, with no thread or socket. */
#pragma once

#include "show/rig.h"

#include "gate.h"

typedef struct wired {
    rig *show;
    gate into;
    text_buffer log;
    int sends; /* batches that have gone through */
} wired;

wired *wired_create(const char *entities);
void wired_destroy(wired *self);
void wired_tick(wired *self);

/* A copy of the bytes with a few changed, or cut short, in a block of exactly its size so that a sanitizer sees any
 * read beyond it. To free(). */
uint8_t *garbled(uint64_t *seed, const void *bytes, size_t *size);
