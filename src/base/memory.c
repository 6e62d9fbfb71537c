#include "base/memory.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "base/headroom.h"

static void *or_end(void *block)
{
    if (!block)
        headroom_exhausted("memory");
    return block;
}

void *memory_zeroed(size_t size)
{
    return or_end(calloc(1, MAX(size, 1)));
}

void *memory_aligned(size_t size)
{
    return or_end(aligned_alloc(64, (MAX(size, 1) + 63) & ~(size_t)63));
}

void *memory_resize(void *block, size_t size)
{
    return or_end(realloc(block, MAX(size, 1)));
}

void *memory_huge(size_t size)
{
    /* Only an aligned range can have huge pages, so map more and trim both ends. */
    char *mapped = mmap(NULL, size + MEMORY_HUGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    or_end(mapped == MAP_FAILED ? NULL : mapped);
    size_t lead = -(uintptr_t)mapped % MEMORY_HUGE_BYTES;
    if (lead)
        munmap(mapped, lead);
    munmap(mapped + lead + size, MEMORY_HUGE_BYTES - lead);
#ifdef MADV_HUGEPAGE
    madvise(mapped + lead, size, MADV_HUGEPAGE);
#endif
    return mapped + lead;
}

void memory_huge_free(void *block, size_t size)
{
    munmap(block, size);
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

static void swap_bytes(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* A Shell sort, which is quickest on what is nearly in order already. */
void memory_sort(void *items, size_t count, size_t item_size,
                 int (*compare)(const void *a, const void *b, const void *context), const void *context)
{
    char *first = items;
    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;
        size_t stride = gap * item_size;
        for (size_t i = gap; i < count; i++)
            for (size_t at = i * item_size; at >= stride && compare(first + at - stride, first + at, context) > 0;
                 at -= stride)
                swap_bytes(first + at - stride, first + at, item_size);
    }
}
