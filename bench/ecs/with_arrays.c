/* Plain arrays: the floor. Where only some entities move, they go by a ready list of those. */
#include "base/memory.h"
#include "contender.h"

typedef struct arrays {
    size_t count;
    position *positions;
    velocity *velocities;
    ARRAY(uint32_t) moving;
    const uint32_t *order;
} arrays;

static void *open_arrays(size_t count)
{
    arrays *all = NEW(arrays);
    *all = (arrays){count, memory_aligned(count * sizeof(position)), memory_aligned(count * sizeof(velocity))};
    for (size_t i = 0; i < count; i++) {
        all->positions[i] = first_position(i);
        all->velocities[i] = first_velocity(i);
    }
    return all;
}

static void close_arrays(void *state)
{
    arrays *all = state;
    free(all->positions);
    free(all->velocities);
    ARRAY_FREE(all->moving);
    free(all);
}

static void choose(void *state, const bool *moving)
{
    arrays *all = state;
    all->moving.count = 0;
    for (size_t i = 0; i < all->count; i++)
        if (moving[i])
            ARRAY_PUSH(all->moving, i);
}

static void shuffle(void *state, const uint32_t *order)
{
    ((arrays *)state)->order = order;
}

static uint64_t iterate(void *state)
{
    const arrays *all = state;
    if (all->moving.count == all->count)
        for (size_t i = 0; i < all->count; i++)
            advance(&all->positions[i], &all->velocities[i]);
    else
        ARRAY_EACH (i, all->moving)
            advance(&all->positions[*i], &all->velocities[*i]);
    return all->moving.count;
}

static uint64_t get(void *state)
{
    const arrays *all = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < all->count; i++)
        sum += digest(&all->positions[all->order[i]]) * i;
    return sum;
}

const contender with_arrays = {"Arrays", open_arrays, close_arrays, choose, shuffle, .iterate = iterate, .get = get};
