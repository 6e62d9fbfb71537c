#include "ecs/descriptor.h"

#include <string.h>

#include "base/memory.h"
#include "base/status.h"

enum { MAX_DESCRIPTOR_BYTES = 4096 };

bool ecs_descriptor_read(void *copy, size_t known, size_t least, const void *given, scrim_status *status)
{
    if (!given)
        return status_fail(status, "its descriptor is null");
    uint32_t size;
    memcpy(&size, given, sizeof size);
    if (size < least || size > MAX_DESCRIPTOR_BYTES)
        return status_fail(status, "its descriptor gives a size of %u: set `size` to the size of the struct", size);
    for (size_t i = known; i < size; i++)
        if (((const unsigned char *)given)[i])
            return status_fail(status, "its descriptor asks for something that only a newer Scrim has");
    memset(copy, 0, known);
    memcpy(copy, given, MIN(size, known));
    size = known;
    memcpy(copy, &size, sizeof size);
    return true;
}
