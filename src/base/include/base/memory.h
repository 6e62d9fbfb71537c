/* Allocation and growable arrays. Running out of memory ends the process, so sizes from input are bounded first. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* All of these are released with free(). */
__attribute__((returns_nonnull)) void *memory_zeroed(size_t size);
__attribute__((returns_nonnull)) void *memory_aligned(size_t size); /* to 64 bytes, and not zeroed */
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);
#define NEW(type) ((type *)memory_zeroed(sizeof(type)))

/* Zeroed memory straight from the system, which is asked to back it with huge pages: far fewer page faults and TLB
 * misses. `size` is a multiple of MEMORY_HUGE_BYTES, and is given again to release it. */
#define MEMORY_HUGE_BYTES ((size_t)2 << 20)
__attribute__((returns_nonnull)) void *memory_huge(size_t size);
void memory_huge_free(void *block, size_t size);

/* Returns `items` with room for `wanted` of them, updating `capacity`. New room is zeroed. */
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

/* Like qsort(), which may allocate, as a frame must not. */
void memory_sort(void *items, size_t count, size_t item_size,
                 int (*compare)(const void *a, const void *b, const void *context), const void *context);

/* A growable array whose zero value is empty. Setting `count` to 0 keeps its room, so reuse allocates nothing. */
#define ARRAY(type)                                    \
    struct {                                           \
        type *items; /* NOLINT(*-macro-parentheses) */ \
        size_t count, capacity;                        \
    }
#define ARRAY_RESERVE(array, wanted) \
    ((array).items = memory_grow((array).items, &(array).capacity, (wanted), sizeof *(array).items))
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)
#define ARRAY_LAST(array) ((array).items[(array).count - 1])
/* Fills the gap with the last item. */
#define ARRAY_SWAP_REMOVE(array, index) ((array).items[index] = ARRAY_LAST(array), (void)(array).count--)
#define ARRAY_FREE(array) (free((array).items), (array).items = NULL, (void)((array).count = (array).capacity = 0))
#define ARRAY_SORT(array, compare) \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, compare) : (void)0)
/* `item` points at each one in turn. The array must not grow meanwhile. */
#define ARRAY_EACH(item, array) /* NOLINTNEXTLINE(*-macro-parentheses) */ \
    for (__typeof__(*(array).items) *item = (array).items; item && item < (array).items + (array).count; item++)

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
