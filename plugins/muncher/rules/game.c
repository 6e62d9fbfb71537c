#include "rules/game.h"

#include "rules/ghosts.h"
#include "rules/pilot.h"

/* A turn that comes this late after a junction is still taken. */
enum { LATE_TURN = WALKER_CELL / 5 };

static void enter(game *self, game_phase phase)
{
    self->phase = phase;
    self->phase_began = self->last_bite = self->beats;
    self->power_beats = 0;
}

static void take_places(game *self)
{
    self->moth = (walker){self->world.perch, DOWN, DOWN}; /* facing the outer wall, it waits to be steered */
    if (!(self->held & heading_bit(self->wanted)))
        self->wanted = DOWN;
    self->won = (prize){0};
    for (ghost_name name = 0; name < GHOSTS; name++)
        ghost_nest(self, name, (1 + 4 * (int)name) * BEATS_A_SECOND / 2);
    enter(self, GAME_READY);
}

static void next_level(game *self, const muncher *settings)
{
    self->level++;
    maze_build(&self->world, settings->maze[0], settings->maze[1], self->mazes + ((uint64_t)self->level << 48));
    take_places(self);
}

/* Every person gets the same mazes, so that scores compare. The pilot gets new ones, to be worth watching. */
static void new_game(game *self, const muncher *settings, bool steered)
{
    self->mazes = self->chance = self->seed ^ (steered ? 0 : (uint64_t)self->beats << 20);
    self->steered = steered;
    self->score = self->level = 0;
    self->lives = settings->lives;
    next_level(self, settings);
}

void game_begin(game *self, const muncher *settings, uint64_t seed)
{
    *self = (game){.seed = seed};
    new_game(self, settings, false);
}

/* Of several directions at once, one that is not the present one. */
static void want(game *self, unsigned ways)
{
    if (ways != heading_bit(self->moth.way))
        ways &= ~heading_bit(self->moth.way);
    for (heading way = 0; way < HEADINGS; way++)
        if (ways & heading_bit(way))
            self->wanted = way;
}

void game_hear(game *self, const muncher *settings, const game_input *input)
{
    /* Whoever has just lost is still steering, and should get to see the score. */
    bool vacant =
        !self->steered || (self->phase == GAME_OVER && (input->start || game_phase_beats(self) > PAUSE_BEATS));
    if (input->reset)
        new_game(self, settings, false);
    else if (vacant && (input->start || input->pressed))
        new_game(self, settings, true);

    bool let_go = self->held & ~input->held;
    self->held = input->held;
    if (self->steered && input->pressed)
        want(self, input->pressed);
    else if (self->steered && let_go)
        want(self, input->held);
}

static void award(game *self, const muncher *settings, int points)
{
    if (settings->bonus_life)
        self->lives += (int)((self->score + points) / settings->bonus_life - self->score / settings->bonus_life);
    self->score += points;
    if (self->steered && self->score > self->best)
        self->best = self->score;
}

static void eat(game *self, const muncher *settings)
{
    uint8_t *dish = &self->world.food[walker_nearest_cell(&self->moth, &self->world)];
    if (*dish == NO_FOOD)
        return;
    award(self, settings, *dish == LAMP ? LAMP_POINTS : PELLET_POINTS);
    if (*dish == LAMP) {
        self->power_beats = (int)(settings->power_seconds * BEATS_A_SECOND / game_pace(self, settings));
        self->chain = 0;
        ghosts_frighten(self);
    }
    *dish = NO_FOOD;
    self->last_bite = self->beats;
    if (--self->world.food_left == 0) {
        award(self, settings, LEVEL_POINTS);
        enter(self, GAME_CLEARED);
    }
}

static void move_moth(game *self, const muncher *settings)
{
    walker *moth = &self->moth;
    bool arrived = walker_advance(moth, &self->world, settings->speed);
    if (!self->steered && (arrived || !moth->along))
        self->wanted = pilot_choose(self, settings);
    if (!arrived && moth->along && self->wanted == heading_back(moth->way))
        walker_reverse(moth, &self->world);
    else if (moth->along < LATE_TURN && maze_is_open(&self->world, moth->cell, self->wanted))
        walker_turn(moth, &self->world, self->wanted);
    else
        walker_turn(moth, &self->world, moth->way);
}

static void meet(game *self, const muncher *settings, ghost *other)
{
    if (other->mood == GHOST_HUNTING) {
        self->lives--;
        enter(self, GAME_CAUGHT);
    } else if (other->mood == GHOST_FLEEING) {
        other->mood = GHOST_BANISHED;
        self->won = (prize){GHOST_POINTS * ++self->chain, other->at, self->beats};
        award(self, settings, self->won.points);
    }
}

static void play(game *self, const muncher *settings)
{
    self->power_beats -= self->power_beats > 0;
    move_moth(self, settings);
    eat(self, settings);
    for (ghost_name name = 0; name < GHOSTS && self->phase == GAME_PLAYING; name++) {
        ghost_move(self, settings, name);
        if (walkers_touch(&self->moth, &self->ghosts[name].at, &self->world))
            meet(self, settings, &self->ghosts[name]);
    }
}

static void end_pause(game *self, const muncher *settings)
{
    if (self->phase == GAME_READY)
        enter(self, GAME_PLAYING);
    else if (self->phase == GAME_CLEARED)
        next_level(self, settings);
    else if (self->phase == GAME_OVER)
        new_game(self, settings, false);
    else if (self->lives)
        take_places(self);
    else
        enter(self, GAME_OVER);
}

void game_beat(game *self, const muncher *settings)
{
    self->beats++;
    if (!self->steered && !settings->attract) {
        if (self->phase != GAME_READY)
            new_game(self, settings, false);
    } else if (self->phase == GAME_PLAYING) {
        play(self, settings);
    } else if (game_phase_beats(self) >= (self->phase == GAME_OVER && self->steered ? GAME_OVER_BEATS : PAUSE_BEATS)) {
        end_pause(self, settings);
    }
}
