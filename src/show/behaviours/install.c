#include "behaviours/install.h"

#include <assert.h>

#define PREPARE_ROW(name) {{COMPONENT_##name}, name##_prepare},
#define SYSTEM_ROW(name) &name##_system,

void behaviours_complete_type(ecs_type *type, scrim_component handle)
{
    static const struct {
        scrim_component handle;
        ecs_prepare *prepare;
    } rows[] = {BEHAVIOUR_PREPARED(PREPARE_ROW)};

    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].handle.id == handle.id)
            ecs_type_set_prepare(type, rows[i].prepare);
}

void behaviours_install_systems(scrim_world *world)
{
    static const scrim_system_desc *const systems[] = {BEHAVIOUR_SYSTEMS(SYSTEM_ROW)};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        bool registered = scrim_system_register(world, systems[i], NULL);
        assert(registered);
    }
}
