#include "link/key_map.h"

#include "base/memory.h"

typedef struct key_slot {
    uint64_t key;
    void *value;
} key_slot;

/* Keys are counted out and are mostly used in that order, so eight in a row lie side by side. */
static size_t home_of(const key_map *self, uint64_t key)
{
    uint64_t block = (key >> 3) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return (size_t)(block << 3 | (key & 7)) & (self->capacity - 1);
}

static key_slot *slot_of(const key_map *self, uint64_t key)
{
    size_t at = home_of(self, key);
    while (self->slots[at].key && self->slots[at].key != key)
        at = (at + 1) & (self->capacity - 1);
    return &self->slots[at];
}

void *key_map_get(const key_map *self, uint64_t key)
{
    return self->count ? slot_of(self, key)->value : NULL;
}

static void grow(key_map *self)
{
    key_map old = *self;
    self->capacity = MAX(2 * old.capacity, 16);
    self->slots = memory_zeroed(self->capacity * sizeof *self->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *slot_of(self, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void *key_map_put(key_map *self, uint64_t key, void *value)
{
    if (2 * self->count >= self->capacity)
        grow(self);
    key_slot *slot = slot_of(self, key);
    void *old = slot->value;
    self->count += !slot->key;
    *slot = (key_slot){key, value};
    return old;
}

void *key_map_remove(key_map *self, uint64_t key)
{
    void *old = key_map_get(self, key);
    if (!old)
        return NULL;
    size_t mask = self->capacity - 1, gap = (size_t)(slot_of(self, key) - self->slots);
    for (size_t at = (gap + 1) & mask; self->slots[at].key; at = (at + 1) & mask) {
        if (((at - home_of(self, self->slots[at].key)) & mask) < ((at - gap) & mask))
            continue;
        self->slots[gap] = self->slots[at];
        gap = at;
    }
    self->slots[gap] = (key_slot){0};
    self->count--;
    return old;
}

void *key_map_next(const key_map *self, size_t *cursor)
{
    while (*cursor < self->capacity)
        if (self->slots[(*cursor)++].key)
            return self->slots[*cursor - 1].value;
    return NULL;
}

void key_map_finish(key_map *self)
{
    free(self->slots);
    *self = (key_map){0};
}
