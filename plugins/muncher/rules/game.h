/* The rules. A game is plain data, and knows nothing of frames or pixels. */
#pragma once

#include "rules/walker.h"
#include "settings.h"

enum { PELLET_POINTS = 5, LAMP_POINTS = 25, GHOST_POINTS = 100, LEVEL_POINTS = 500 };
enum { PAUSE_BEATS = 3 * BEATS_A_SECOND / 2, GAME_OVER_BEATS = 6 * BEATS_A_SECOND };

typedef enum ghost_name { STALKER, USHER, KEEPER, GHOSTS } ghost_name;

typedef enum ghost_mood {
    GHOST_NESTING, /* harmless, and out of reach */
    GHOST_HUNTING,
    GHOST_FLEEING,
    GHOST_BANISHED, /* on its way to the nest; harmless too */
} ghost_mood;

typedef struct ghost {
    walker at;
    ghost_mood mood;
    int nest_beats; /* until it comes out, not counting those for which a lamp burns */
} ghost;

/* The last ghost that was caught. */
typedef struct prize {
    int points; /* 0 until there is one */
    walker at;
    int64_t beat;
} prize;

typedef enum game_phase { GAME_READY, GAME_PLAYING, GAME_CAUGHT, GAME_CLEARED, GAME_OVER } game_phase;

typedef struct game {
    uint64_t seed;          /* the layer's */
    uint64_t mazes, chance; /* where this game's mazes come from, and its ghosts' whims */
    int64_t beats, phase_began, last_bite;
    int64_t score, best; /* only people's games count for the best */
    int lives;           /* with the one being played */
    int level;           /* from 1 */
    bool steered;        /* by a person, and not by the pilot */
    game_phase phase;

    maze world;
    walker moth;
    heading wanted; /* it turns that way as soon as it can */
    unsigned held;
    ghost ghosts[GHOSTS];
    int power_beats; /* until the lamp goes out */
    int chain;       /* ghosts caught by its light */
    prize won;
} game;

typedef struct game_input {
    unsigned pressed, held; /* heading_bit() of each direction */
    bool start, reset;
} game_input;

void game_begin(game *self, const muncher *settings, uint64_t seed);
void game_hear(game *self, const muncher *settings, const game_input *input);
void game_beat(game *self, const muncher *settings);

static inline int64_t game_phase_beats(const game *self)
{
    return self->beats - self->phase_began;
}

/* How much harder this level is than the first. */
static inline float game_pace(const game *self, const muncher *settings)
{
    return 1 + settings->speed_up * (float)(self->level - 1);
}
