/* Scrim, through its public API, with a watch on each component and on the entities. */
#include <scrim/query.h>

#include "base/memory.h"
#include "contender.h"

static const scrim_field position_fields[] = {SCRIM_FIELD(position, x, .unit = "m"),
                                              SCRIM_FIELD(position, y, .unit = "m"),
                                              SCRIM_FIELD(position, z, .unit = "m")};
static const scrim_field velocity_fields[] = {SCRIM_FIELD(velocity, x, .unit = "m/s"),
                                              SCRIM_FIELD(velocity, y, .unit = "m/s"),
                                              SCRIM_FIELD(velocity, z, .unit = "m/s")};
static const scrim_field health_fields[] = {SCRIM_FIELD(health, now, .initial = "100"),
                                            SCRIM_FIELD(health, most, .initial = "100")};

typedef struct scene {
    size_t count;
    scrim_world *world;
    scrim_component position, velocity, health;
    scrim_watch *watches[4];
    scrim_query *moving;
    scrim_entity *entities, *shuffled;
} scene;

static void *open_scene(size_t count)
{
    static const scrim_component_desc descs[] = {
        SCRIM_COMPONENT(position, .name = "position", SCRIM_FIELDS(position_fields)),
        SCRIM_COMPONENT(velocity, .name = "velocity", SCRIM_FIELDS(velocity_fields)),
        SCRIM_COMPONENT(health, .name = "health", SCRIM_FIELDS(health_fields)),
    };
    scene *s = NEW(scene);
    s->count = count;
    s->world = scrim_world_create();
    s->position = scrim_component_register(s->world, &descs[0], NULL);
    s->velocity = scrim_component_register(s->world, &descs[1], NULL);
    s->health = scrim_component_register(s->world, &descs[2], NULL);
    const scrim_component watched[] = {{0}, s->position, s->velocity, s->health};
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        s->watches[i] = scrim_watch_create(s->world, watched[i]);
    s->moving = scrim_query_create(s->world, (scrim_term[]){{"position", SCRIM_MODIFY}, {"velocity"}, {0}}, NULL);
    s->entities = memory_aligned(count * sizeof *s->entities);
    s->shuffled = memory_aligned(count * sizeof *s->shuffled);
    for (size_t i = 0; i < count; i++)
        s->entities[i].bits = UINT64_MAX; /* so that the list's own page faults are not timed */
    return s;
}

static void close_scene(void *state)
{
    scene *s = state;
    for (size_t i = 0; i < COUNT_OF(s->watches); i++)
        scrim_watch_destroy(s->watches[i]);
    scrim_query_destroy(s->moving);
    scrim_world_destroy(s->world);
    free(s->entities);
    free(s->shuffled);
    free(s);
}

static void choose(void *state, const bool *moving)
{
    const scene *s = state;
    for (size_t i = 0; i < s->count; i++) {
        if (moving[i])
            *(velocity *)scrim_add(s->world, s->entities[i], s->velocity) = first_velocity(i);
        else
            scrim_remove(s->world, s->entities[i], s->velocity);
    }
}

static void shuffle(void *state, const uint32_t *order)
{
    const scene *s = state;
    for (size_t i = 0; i < s->count; i++)
        s->shuffled[i] = s->entities[order[i]];
}

static void settle(void *state)
{
    const scene *s = state;
    for (size_t i = 0; i < COUNT_OF(s->watches); i++)
        for (scrim_entity entity; scrim_watch_next(s->watches[i], &entity);)
            continue;
}

static uint64_t create(void *state)
{
    const scene s = *(scene *)state;
    for (size_t i = 0; i < s.count; i++) {
        scrim_entity entity = s.entities[i] = scrim_entity_create(s.world, s.position);
        *(position *)scrim_add(s.world, entity, s.position) = first_position(i);
        *(velocity *)scrim_add(s.world, entity, s.velocity) = first_velocity(i);
    }
    return scrim_component_count(s.world, s.velocity);
}

static uint64_t iterate(void *state)
{
    scrim_query *moving = ((scene *)state)->moving;
    uint64_t count = 0;
    for (scrim_run run; scrim_query_next(moving, &run); count += run.count) {
        position *positions = run.arrays[0];
        const velocity *velocities = run.arrays[1];
        for (size_t i = 0; i < run.count; i++)
            advance(&positions[i], &velocities[i]);
    }
    return count;
}

static uint64_t get(void *state)
{
    const scene s = *(scene *)state;
    uint64_t sum = 0;
    for (size_t i = 0; i < s.count; i++)
        sum += digest(scrim_get(s.world, s.shuffled[i], s.position)) * i;
    return sum;
}

static uint64_t add_remove(void *state)
{
    const scene s = *(scene *)state;
    for (size_t i = 0; i < s.count; i++)
        *(health *)scrim_add(s.world, s.entities[i], s.health) = (health){50, 100};
    uint64_t added = scrim_component_count(s.world, s.health);
    for (size_t i = 0; i < s.count; i++)
        scrim_remove(s.world, s.entities[i], s.health);
    return added - scrim_component_count(s.world, s.health);
}

static uint64_t destroy(void *state)
{
    const scene s = *(scene *)state;
    for (size_t i = 0; i < s.count; i++)
        scrim_entity_destroy(s.world, s.entities[i]);
    return scrim_component_count(s.world, s.position);
}

const contender with_scrim = {"Scrim", open_scene, close_scene, choose,     shuffle, settle,
                              create,  iterate,    get,         add_remove, destroy};
