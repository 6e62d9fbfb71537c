/* The `muncher` component. Its table in muncher.c says what each field means. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct muncher {
    int32_t maze[2];
    int32_t lives, bonus_life, ghosts;
    float speed, ghost_speed, speed_up, cunning, power_seconds;
    bool attract;

    float background[4], wall_color[4], pellet_color[4], power_color[4], text_color[4];
    float muncher_color[4], stalker_color[4], usher_color[4], keeper_color[4];
    float hue_turn;
} muncher;
