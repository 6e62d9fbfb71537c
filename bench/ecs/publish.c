/* Times one edit on its way to a run world: the write, the snapshot, the rebase, and freeing the old snapshot. */
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/shared.h"
#include "ecs/world.h"
#include "timing.h"

enum { TYPES = 40, TYPES_IN_USE = 5, EDITS = 2000, ROUNDS = 9 };

typedef struct layer {
    float opacity;
    const char *name;
} layer;

static const scrim_field layer_fields[] = {SCRIM_FIELD(layer, opacity, .max = 1), SCRIM_FIELD(layer, name, .help = "")};

static scrim_world *world_with_types(bool with_text)
{
    scrim_world *world = scrim_world_create();
    for (int i = 0; i < TYPES; i++) {
        char name[16];
        snprintf(name, sizeof name, "type%d", i);
        scrim_component_desc desc =
            SCRIM_COMPONENT(layer, .name = name, .fields = layer_fields, .field_count = with_text ? 2 : 1,
                            .passing = !i, .needs = i ? SCRIM_NAMES("type0") : NULL);
        ecs_type_install(world, ecs_type_create(&desc, NULL), (scrim_component){0}, NULL);
    }
    return world;
}

static double microseconds_per_edit(size_t count, bool with_text)
{
    scrim_world *world = world_with_types(with_text);
    scrim_component edited = scrim_component_find(world, "type1");
    scrim_entity *entities = memory_zeroed(count * sizeof *entities);
    for (size_t i = 0; i < count; i++) {
        entities[i] = scrim_entity_create(world, edited);
        for (uint32_t t = 0; t < TYPES_IN_USE; t++)
            scrim_add(world, entities[i], (scrim_component){edited.id + t});
        ((layer *)scrim_modify(world, entities[i], edited))->name = with_text ? shared_text("A layer") : NULL;
    }
    const scrim_world *snapshot = ecs_snapshot(world);
    scrim_world *run = ecs_run_world_create(snapshot);
    shared_release(snapshot);

    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = timing_thread_ns();
        for (size_t edit = 0; edit < EDITS; edit++) {
            ((layer *)scrim_modify(world, entities[edit * 7919 % count], edited))->opacity += 1;
            snapshot = ecs_snapshot(world);
            shared_release(ecs_run_world_rebase(run, snapshot));
            shared_release(snapshot);
        }
        best = fmin(best, (timing_thread_ns() - start) / EDITS / 1000);
    }
    scrim_world_destroy(run);
    scrim_world_destroy(world);
    free(entities);
    return best;
}

int main(void)
{
    printf("A one-field edit, published and taken by a run world, in microseconds:\n\n"
           "| Entities | Plain component | Component with its own text |\n|--:|--:|--:|\n");
    static const size_t counts[] = {100, 1000, 100000, 1000000};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        printf("| %zu | %.1f | %.1f |\n", counts[i], microseconds_per_edit(counts[i], false),
               microseconds_per_edit(counts[i], true));
    return 0;
}
