/* A hash map from numbers other than zero to pointers other than null. Its zero value is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct key_map {
    struct key_slot *slots;
    size_t count, capacity;
} key_map;

void *key_map_get(const key_map *self, uint64_t key);
/* These return what the key had, or null. */
void *key_map_put(key_map *self, uint64_t key, void *value);
void *key_map_remove(key_map *self, uint64_t key);
/* Gives each value in no order, then null. `cursor` starts at 0, and the map must not change meanwhile. */
void *key_map_next(const key_map *self, size_t *cursor);
void key_map_finish(key_map *self);
