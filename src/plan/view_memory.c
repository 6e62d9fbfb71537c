#include "plan/view_memory.h"

#include <string.h>

#include "base/shared.h"

/* Writes over the bytes from `place` on, and returns whether they were others. */
static bool overwrite(view_memory *self, size_t *place, const void *bytes, size_t size)
{
    const size_t first = *place;
    *place += size;
    if (!size || (*place <= self->bytes.count && memcmp(self->bytes.items + first, bytes, size) == 0))
        return false;
    ARRAY_RESERVE(self->bytes, *place);
    memcpy(self->bytes.items + first, bytes, size);
    return true;
}

static void release_held(view_memory *self)
{
    ARRAY_EACH (each, self->held)
        shared_release(*each);
    self->held.count = 0;
}

bool view_memory_renew(view_memory *self, const view_list *list)
{
#define BYTES_OF(array)                                                  \
    {                                                                    \
        list->array.items, list->array.count * sizeof *list->array.items \
    }
    const struct {
        const void *bytes;
        size_t size;
    } parts[] = {{list, offsetof(view_list, batches)},
                 BYTES_OF(batches),
                 BYTES_OF(instances),
                 BYTES_OF(coats),
                 BYTES_OF(lamps),
                 BYTES_OF(strokes)};
#undef BYTES_OF
    _Static_assert(sizeof *list - offsetof(view_list, batches) == (COUNT_OF(parts) - 1) * sizeof list->batches,
                   "every array of a view_list is compared");
    bool differs = false;
    size_t place = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        differs |= overwrite(self, &place, &parts[i].size, sizeof parts[i].size);
        differs |= overwrite(self, &place, parts[i].bytes, parts[i].size);
    }
    self->bytes.count = place;
    if (!differs)
        return false;
    release_held(self);
    ARRAY_EACH (batch, list->batches)
        ARRAY_PUSH(self->held, shared_retain(batch->mesh));
    ARRAY_EACH (coat, list->coats)
        ARRAY_PUSH(self->held, shared_retain(coat->shown));
    ARRAY_EACH (lamp, list->lamps)
        ARRAY_PUSH(self->held, shared_retain(lamp->shown));
    return true;
}

void view_memory_finish(view_memory *self)
{
    release_held(self);
    ARRAY_FREE(self->held);
    ARRAY_FREE(self->bytes);
}
