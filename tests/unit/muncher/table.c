#include "table.h"

#include <scrim/world.h>

#include "muncher/muncher.h"

muncher default_settings(void)
{
    scrim_world *world = scrim_world_create();
    scrim_component_desc desc = muncher_desc;
    desc.implements = NULL; /* a bare world has no generators */
    scrim_component component = scrim_component_register(world, &desc, NULL);
    assert_int_not_equal(component.id, 0);
    muncher settings = *(muncher *)scrim_add(world, scrim_entity_create(world, component), component);
    scrim_world_destroy(world);
    return settings;
}

void begin_play(game *self, const muncher *settings, uint64_t seed)
{
    game_begin(self, settings, seed);
    game_hear(self, settings, &(game_input){.start = true});
    play_beats(self, settings, PAUSE_BEATS);
    assert_int_equal(self->phase, GAME_PLAYING);
}

void play_beats(game *self, const muncher *settings, int beats)
{
    for (int i = 0; i < beats; i++)
        game_beat(self, settings);
}

void tap(game *self, const muncher *settings, heading way)
{
    game_hear(self, settings, &(game_input){.pressed = heading_bit(way)});
}
