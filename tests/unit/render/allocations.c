#include "allocations.h"

#include <stdatomic.h>
#include <stddef.h>

static atomic_long count;

long allocation_count(void)
{
    return count;
}

#define COUNTED(name, parameters, arguments) \
    void *__real_##name parameters;          \
    void *__wrap_##name parameters;          \
    void *__wrap_##name parameters           \
    {                                        \
        count++;                             \
        return __real_##name arguments;      \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t items, size_t size), (items, size))
COUNTED(realloc, (void *block, size_t size), (block, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
