#include "show/components.h"

#include <assert.h>

#include "behaviours/install.h"
#include "effects/wiring.h"
#include "physics/install.h"
#include "show/control.h"
#include "show/surface.h"
#include "stage/install.h"

#define SHOW_COMPONENT_ROW(name, flags) {&name##_desc, {COMPONENT_##name}, flags},

void show_install(scrim_world *world, show_type_maker *make)
{
    static const struct {
        const scrim_component_desc *desc;
        scrim_component handle;
        int flags;
    } rows[] = {SHOW_COMPONENTS(SHOW_COMPONENT_ROW)};

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ecs_type *type = make(world, rows[i].desc, NULL);
        assert(type);
        type->built_in = true;
        type->derived = rows[i].flags & SHOW_PRIVATE;
        type->show_wide = rows[i].flags & SHOW_WIDE;
        type->fleeting = (rows[i].flags & SHOW_BRIEF) == SHOW_BRIEF;
        type->root_only = (rows[i].flags & SHOW_ROOT) == SHOW_ROOT;
        behaviours_complete_type(type, rows[i].handle);
        if (rows[i].handle.id == COMPONENT_surface)
            ecs_type_set_prepare(type, surface_prepare);
        stage_complete_type(type, rows[i].handle);
        physics_complete_type(type, rows[i].handle);
        if (rows[i].desc == &chain_desc)
            ecs_type_set_prepare(type, chain_prepare);
        scrim_component installed = ecs_type_install(world, type, rows[i].handle, NULL);
        assert(installed.id == rows[i].handle.id);
    }
    stage_install(world);
    control_rules_install(world);
    behaviours_install_systems(world);
}
