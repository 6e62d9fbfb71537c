/* The same work, done with each kind of storage. Entities are known by their number, in the order of creation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct position {
    float x, y, z;
} position;

typedef struct velocity {
    float x, y, z;
} velocity;

typedef struct health {
    int32_t now, most;
} health;

static inline position first_position(size_t number)
{
    position at = {(float)(int)(number % 1024), 1, 2};
    return at;
}

static inline velocity first_velocity(size_t number)
{
    velocity speed = {(float)(int)(number % 8), 2, 4};
    return speed;
}

static inline void advance(position *at, const velocity *speed)
{
    at->x += speed->x * 0.25F;
    at->y += speed->y * 0.25F;
    at->z += speed->z * 0.25F;
}

/* Every timed function returns a number that all contenders must agree on. */
typedef struct contender {
    const char *name;
    void *(*open)(size_t count);
    void (*close)(void *state);

    /* Not timed. `moving` says which entities are to have a velocity, and `order` is a shuffle of their numbers. */
    void (*choose)(void *state, const bool *moving);
    void (*shuffle)(void *state, const uint32_t *order);
    void (*settle)(void *state); /* may be null: catches up with the changes, before each timing */

    uint64_t (*create)(void *state);     /* each with a position and a velocity */
    uint64_t (*iterate)(void *state);    /* advances those that have both */
    uint64_t (*get)(void *state);        /* sums the positions, in the shuffled order */
    uint64_t (*add_remove)(void *state); /* gives each a health, and then takes it from each */
    uint64_t (*destroy)(void *state);
} contender;

/* Positions are multiples of a quarter, so nothing is lost. */
static inline uint64_t digest(const position *at)
{
    return (uint64_t)(int64_t)(at->x * 4);
}

#ifdef __cplusplus
extern "C" {
#endif
extern const contender with_arrays, with_entt_view, with_entt_group, with_scrim;
#ifdef __cplusplus
}
#endif
