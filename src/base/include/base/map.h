/* A hash map from text to pointers. Its zero value is empty. Keys are not copied, and must outlive their entries. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct map_slot {
    const char *key; /* null in an unused slot */
    void *value;
    uint64_t hash;
} map_slot;

typedef struct map {
    map_slot *slots;
    size_t count, capacity;
} map;

void *map_get(const map *self, const char *key);
void map_put(map *self, const char *key, void *value);
void map_remove(map *self, const char *key);
void map_finish(map *self);

/* Gives each value in no order, then null. `cursor` starts at 0, and the map must not change meanwhile. */
void *map_next(const map *self, size_t *cursor);
