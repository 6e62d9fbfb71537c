/* The last so many of something, for whoever comes to look. Any thread may add or read, and adding takes no lock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct recent recent;

typedef struct recent_item {
    int64_t number; /* from 1, in the order of adding */
    int64_t at_ns;  /* on clock_now_ns() */
    const void *block;
} recent_item;

recent *recent_create(size_t capacity);
void recent_destroy(recent *self); /* accepts null */

/* Takes over a shared block. The oldest gives way. */
void recent_add(recent *self, const void *block);
/* The number of the last one that was added, or 0. */
int64_t recent_count(const recent *self);

/* Moves `item` on to the oldest one after its `number` that is still kept, and retains that one's block. Returns false,
 * and leaves it as it is, if there is none yet. */
bool recent_next(recent *self, recent_item *item);
