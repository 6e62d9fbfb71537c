#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static void *or_abort(void *block)
{
    if (!block) {
        fputs("error: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_zeroed(size_t size)
{
    return or_abort(calloc(1, MAX(size, 1)));
}

void *memory_aligned(size_t size)
{
    return or_abort(aligned_alloc(64, (MAX(size, 1) + 63) & ~(size_t)63));
}

void *memory_resize(void *block, size_t size)
{
    return or_abort(realloc(block, MAX(size, 1)));
}

void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (items && wanted <= *capacity)
        return items;
    size_t grown = MAX(MAX(wanted, 2 * *capacity), 4);
    char *block = memory_resize(items, grown * item_size);
    memset(block + *capacity * item_size, 0, (grown - *capacity) * item_size);
    *capacity = grown;
    return block;
}
