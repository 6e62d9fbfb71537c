/* The `generator` interface, and reading the tables of those that implement it. */
#include <math.h>

#include "base/text.h"
#include "ecs/descriptor.h"
#include "ecs/names.h"
#include "generators/generated.h"

enum { DEFAULT_MOST_STEPS = 256, MOST_STATE_BYTES = 256 << 20 };

static const scrim_field randomness_fields[] = {
    SCRIM_FIELD(randomness, seed, .max = INFINITY, .help = "The same seed gives the same pictures."),
};

const scrim_component_desc randomness_desc = SCRIM_COMPONENT(
    randomness, .name = "random", SCRIM_FIELDS(randomness_fields), .help = "Where a generator's chance comes from.");

const scrim_component_desc generator_desc = {.size = sizeof generator_desc,
                                             .name = "generator",
                                             .is_interface = true,
                                             .needs = SCRIM_NAMES("random"),
                                             .implements = SCRIM_ROLES({"source"}),
                                             .help = "A source that draws its own picture."};

static const scrim_field generated_fields[] = {ECS_SHARED_FIELD(generated, layer)};

const scrim_component_desc generated_desc =
    SCRIM_COMPONENT(generated, .name = "scrim.generated", SCRIM_FIELDS(generated_fields), .passing = true);

static uint32_t control_count(const scrim_generator *table)
{
    uint32_t count = 0;
    while (table->controls && table->controls[count])
        count++;
    return count;
}

static bool read_table(const scrim_world *world, scrim_component component, scrim_generator *table,
                       scrim_status *status)
{
    const void *given = scrim_component_methods(world, component, COMPONENT(generator));
    if (!ecs_descriptor_read(table, sizeof *table, offsetof(scrim_generator, measure), given, status))
        return false;
    if (ecs_type_of(world, component)->desc.passing)
        return status_fail(status, "its component cannot be passing");
    if (!table->draw)
        return status_fail(status, "it has no function to draw");
    if (!table->state_bytes && (table->start || table->step))
        return status_fail(status, "it needs `state_bytes` to start or step");
    if (table->state_bytes > MOST_STATE_BYTES)
        return status_fail(status, "its state has %u bytes, and the most is %d", table->state_bytes, MOST_STATE_BYTES);
    if ((table->still || table->is_still) && table->step)
        return status_fail(status, "it cannot both be still and step");
    if (control_count(table) > SCRIM_MAX_CONTROLS)
        return status_fail(status, "it has %u controls, and the most is %d", control_count(table), SCRIM_MAX_CONTROLS);
    table->most_steps = table->most_steps ? MAX(table->most_steps, 2) : DEFAULT_MOST_STEPS; /* 1 never catches up */
    return true;
}

bool generators_check(const scrim_world *world, scrim_status *status)
{
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        const ecs_type *type = ecs_type_of(world, each);
        scrim_generator table;
        if (type && !type->desc.is_interface && ecs_type_implements(type, generator_desc.name) &&
            !read_table(world, each, &table, status))
            return status_prefix(status, "generator \"%s\"", type->desc.name);
    }
    return true;
}

scrim_component generator_of(const scrim_world *world, scrim_entity entity, scrim_generator *table)
{
    scrim_component found = ecs_implementer(world, entity, COMPONENT(generator), (scrim_component){0});
    return found.id && read_table(world, found, table, NULL) ? found : (scrim_component){0};
}

int generator_find_control(const scrim_generator *table, const char *name)
{
    for (uint32_t i = 0; i < control_count(table); i++)
        if (text_equal(table->controls[i], name))
            return (int)i;
    return -1;
}

bool generators_have_control(const scrim_world *world, const char *name)
{
    if (!scrim_component_count(world, COMPONENT(generator)))
        return false;
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        scrim_generator table;
        if (scrim_component_methods(world, each, COMPONENT(generator)) && scrim_component_count(world, each) &&
            read_table(world, each, &table, NULL) && generator_find_control(&table, name) >= 0)
            return true;
    }
    return false;
}

ecs_lookup generator_input(const scrim_world *world, const char *id, const char *control, double value,
                           show_input *input, scrim_status *status)
{
    scrim_entity entity = ecs_name_find(world, id);
    scrim_generator table;
    if (!generator_of(world, entity, &table).id) {
        status_set(status, entity.bits ? "\"%s\" has no generator" : "there is no entity \"%s\"", id);
        return ECS_UNKNOWN;
    }
    if (!isfinite(value)) {
        status_set(status, "a control's value must be a finite number");
        return ECS_REFUSED;
    }
    int index = generator_find_control(&table, control);
    if (index >= 0) {
        *input = (show_input){.kind = INPUT_CONTROL, .entity = entity, .control = (uint32_t)index, .value.real = value};
        return ECS_FOUND;
    }
    text_guess guess = {.wanted = control};
    for (uint32_t i = 0; i < control_count(&table); i++)
        text_guess_offer(&guess, table.controls[i]);
    if (guess.best)
        status_set(status, "\"%s\" has no control \"%s\"; the nearest is \"%s\"", id, control, guess.best);
    else
        status_set(status, "\"%s\" has no controls", id);
    return ECS_UNKNOWN;
}
