/* The game as Scrim sees it: a table of fields and a generator. */
#include "muncher/muncher.h"

#include "look/look.h"

/* The directions come first, in the order of `heading`. */
enum { CONTROL_START = HEADINGS, CONTROL_RESET };

static void start(const scrim_generator_call *now)
{
    game_begin(now->state, now->values, now->seed);
}

static void step(const scrim_generator_call *now)
{
    game_input input = {.start = now->presses[CONTROL_START], .reset = now->presses[CONTROL_RESET]};
    for (heading way = 0; way < HEADINGS; way++) {
        input.pressed |= now->presses[way] ? heading_bit(way) : 0;
        input.held |= now->controls[way] != 0 ? heading_bit(way) : 0;
    }
    game *self = now->state;
    game_hear(self, now->values, &input);
    int64_t due = (int64_t)((double)now->ticks * (double)now->fps.den * BEATS_A_SECOND / (double)now->fps.num);
    while (self->beats < due)
        game_beat(self, now->values);
}

static void measure(const scrim_generator_call *now, int32_t size[2])
{
    (void)now;
    for (int axis = 0; axis < 2; axis++)
        size[axis] = size[axis] < LOOK_LEAST_SIDE ? LOOK_LEAST_SIDE : size[axis];
}

static void draw(const scrim_generator_call *now, const scrim_image *image)
{
    look_draw(now->state, now->values, image);
}

static const scrim_generator generator = {.size = sizeof generator,
                                          .draw = draw,
                                          .measure = measure,
                                          .state_bytes = sizeof(game),
                                          .start = start,
                                          .step = step,
                                          .controls = SCRIM_NAMES("right", "down", "left", "up", "start", "reset"),
                                          .opaque = true};

#define COLOR(member, hex, of) \
    SCRIM_FIELD(muncher, member, .meaning = SCRIM_COLOR, .initial = "\"" hex "\"", .live = true, .help = (of))

static const scrim_field fields[] = {
    SCRIM_FIELD(muncher, maze, .initial = "[19, 9]", .min = MAZE_LEAST_SIDE, .max = MAZE_MOST_SIDE, .unit = "cells",
                .help = "Columns and rows, from the next maze on."),
    SCRIM_FIELD(muncher, lives, .initial = "3", .min = 1, .max = 99, .help = "That a game begins with."),
    SCRIM_FIELD(muncher, bonus_life, .initial = "5000", .max = 1e9, .unit = "points",
                .help = "Each time that this many are scored, a life is won. 0 is never."),
    SCRIM_FIELD(muncher, ghosts, .initial = "3", .max = GHOSTS, .live = true,
                .help = "How many come out: the Stalker, then the Usher, then the Keeper."),
    SCRIM_FIELD(muncher, speed, .initial = "4.5", .min = 0.5, .max = WALKER_MOST_SPEED, .live = true,
                .unit = "cells a second", .help = "Of the moth."),
    SCRIM_FIELD(muncher, ghost_speed, .initial = "3.2", .min = 0.5, .max = WALKER_MOST_SPEED, .live = true,
                .unit = "cells a second", .help = "Of the ghosts, on level 1."),
    SCRIM_FIELD(
        muncher, speed_up, .initial = "0.08", .max = 1, .live = true,
        .help = "The share of their first speed that the ghosts gain with each level. Lamps burn out faster alike."),
    SCRIM_FIELD(muncher, cunning, .initial = "0.8", .max = 1, .live = true,
                .help = "How often a ghost takes the best turning, rather than any."),
    SCRIM_FIELD(muncher, power_seconds, .initial = "7", .max = 60, .live = true, .unit = "seconds",
                .help = "For which a lamp, the power pellet, puts the ghosts to flight on level 1."),
    SCRIM_FIELD(muncher, attract, .initial = "true", .live = true, .help = "It plays by itself until somebody steers."),
    COLOR(background, "#0a0818", "Behind everything. It is always opaque."),
    COLOR(wall_color, "#b04cff", "Of the walls on level 1."),
    COLOR(pellet_color, "#c8f4ff", "Of the pellets."),
    COLOR(power_color, "#ffc861", "Of the lamps, and of the walls while one burns."),
    COLOR(text_color, "#ffffff", "Of the score and the messages."),
    COLOR(muncher_color, "#c6ff7a", "Of the moth."),
    COLOR(stalker_color, "#ff5470", "Of the ghost that follows."),
    COLOR(usher_color, "#35d6ff", "Of the ghost that heads off."),
    COLOR(keeper_color, "#ff9d3c", "Of the ghost that guards the lamps."),
    SCRIM_FIELD(muncher, hue_turn, .initial = "-100", .min = -180, .max = 180, .live = true, .unit = "degrees",
                .help = "By which the walls' hue turns with each level."),
};

const scrim_component_desc muncher_desc =
    SCRIM_COMPONENT(muncher, .name = "muncher", SCRIM_FIELDS(fields),
                    .implements = SCRIM_ROLES({"generator", &generator}), .help = "A maze game.");
