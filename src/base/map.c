#include "base/map.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static size_t home_of(const map *self, uint64_t hash)
{
    return (hash ^ hash >> 32) & (self->capacity - 1);
}

/* The slot that holds `key`, or the unused one where it belongs. */
static map_slot *probe(const map *self, const char *key, uint64_t hash)
{
    for (size_t at = home_of(self, hash);; at = (at + 1) & (self->capacity - 1)) {
        map_slot *slot = &self->slots[at];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0))
            return slot;
    }
}

static void grow(map *self)
{
    map old = *self;
    self->capacity = MAX(2 * old.capacity, 16);
    self->slots = memory_zeroed(self->capacity * sizeof *self->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *probe(self, old.slots[i].key, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

void *map_get(const map *self, const char *key)
{
    return self->count ? probe(self, key, text_hash(key))->value : NULL;
}

void map_put(map *self, const char *key, void *value)
{
    if (2 * (self->count + 1) > self->capacity)
        grow(self);
    uint64_t hash = text_hash(key);
    map_slot *slot = probe(self, key, hash);
    self->count += !slot->key;
    *slot = (map_slot){key, value, hash};
}

void map_remove(map *self, const char *key)
{
    map_slot *slot = self->count ? probe(self, key, text_hash(key)) : NULL;
    if (!slot || !slot->key)
        return;
    /* Later entries move back into the gap, unless that would put one before its home. */
    size_t mask = self->capacity - 1, gap = (size_t)(slot - self->slots);
    for (size_t at = (gap + 1) & mask; self->slots[at].key; at = (at + 1) & mask) {
        if (((at - home_of(self, self->slots[at].hash)) & mask) >= ((at - gap) & mask)) {
            self->slots[gap] = self->slots[at];
            gap = at;
        }
    }
    self->slots[gap] = (map_slot){0};
    self->count--;
}

void map_finish(map *self)
{
    free(self->slots);
    *self = (map){0};
}

void *map_next(const map *self, size_t *cursor)
{
    while (*cursor < self->capacity)
        if (self->slots[(*cursor)++].key)
            return self->slots[*cursor - 1].value;
    return NULL;
}
