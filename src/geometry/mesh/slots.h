/* A hash table of indices, with open addressing, for finding what a mesh has twice. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

typedef struct slot_table {
    uint32_t *slots; /* one more than an index, or 0. To free() */
    size_t mask;
} slot_table;

static inline slot_table slot_table_for(size_t most)
{
    size_t size = 16;
    while (size < most + most / 4)
        size *= 2;
    return (slot_table){memory_zeroed(size * sizeof(uint32_t)), size - 1};
}

/* Where to start looking for a key of that many 32-bit words. */
static inline size_t slot_first(const slot_table *self, const void *key, size_t words)
{
    uint64_t mixed = 0;
    for (size_t i = 0; i < words; i++) {
        uint32_t word;
        memcpy(&word, (const char *)key + i * sizeof word, sizeof word);
        mixed = (mixed ^ word) * 0x9E3779B97F4A7C15U;
        mixed ^= mixed >> 32;
    }
    return (size_t)mixed & self->mask;
}

static inline size_t slot_next(const slot_table *self, size_t slot)
{
    return (slot + 1) & self->mask;
}
