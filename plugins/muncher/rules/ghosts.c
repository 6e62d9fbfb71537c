#include "rules/ghosts.h"

#include "rules/chance.h"

enum { USHER_LEAD = 5, USHER_POUNCE = 2, KEEPER_REACH = 4, BANISHED_REST_BEATS = 2 * BEATS_A_SECOND };

static const float mood_speeds[] = {[GHOST_HUNTING] = 1, [GHOST_FLEEING] = 0.6F, [GHOST_BANISHED] = 2.5F};

void ghost_nest(game *self, ghost_name name, int beats)
{
    self->ghosts[name] = (ghost){{self->world.nest, UP, UP}, GHOST_NESTING, beats};
}

void ghosts_frighten(game *self)
{
    for (ghost *each = self->ghosts; each < self->ghosts + GHOSTS; each++) {
        if (each->mood == GHOST_HUNTING) {
            each->mood = GHOST_FLEEING;
            walker_reverse(&each->at, &self->world);
        }
    }
}

/* Where the moth will be if it goes straight on where it can, and round the bend where it cannot. */
static int cell_ahead(const game *self)
{
    int cell = self->moth.cell;
    heading way = self->moth.way;
    for (int i = 0; i < USHER_LEAD; i++) {
        if (!maze_is_open(&self->world, cell, way))
            way = (way + (maze_is_open(&self->world, cell, (way + 1) % HEADINGS) ? 1 : 3)) % HEADINGS;
        cell = maze_next(&self->world, cell, way);
    }
    return cell;
}

/* The lamp that is nearest to the moth, or with none left, the pellet that is furthest from it. */
static int treasure(const maze *world, const maze_distances *from_moth)
{
    int best = world->nest, best_worth = 0;
    for (int cell = 0; cell < maze_cells(world); cell++) {
        int steps = from_moth->to[cell];
        int worth = world->food[cell] == LAMP ? 2 * MAZE_MOST_CELLS - steps : world->food[cell] == PELLET ? steps : 0;
        if (worth > best_worth) {
            best = cell;
            best_worth = worth;
        }
    }
    return best;
}

int ghost_quarry(const game *self, ghost_name name)
{
    int moth = walker_nearest_cell(&self->moth, &self->world);
    if (name == STALKER)
        return moth;
    maze_distances from_moth;
    maze_measure(&self->world, moth, &from_moth);
    int steps = from_moth.to[self->ghosts[name].at.cell];
    if (name == USHER)
        return steps <= USHER_POUNCE ? moth : cell_ahead(self);
    return steps <= KEEPER_REACH ? moth : treasure(&self->world, &from_moth);
}

/* Only a banished ghost turns back, or always knows its way. */
static heading choose_way(game *self, const muncher *settings, ghost_name name)
{
    const ghost *who = &self->ghosts[name];
    bool banished = who->mood == GHOST_BANISHED, fleeing = who->mood == GHOST_FLEEING;
    maze_distances steps;
    maze_measure(&self->world, banished ? self->world.nest : ghost_quarry(self, fleeing ? STALKER : name), &steps);
    bool careful = banished || (float)chance_below(&self->chance, 1000) < settings->cunning * 1000;
    heading best = who->at.way;
    int least = INT32_MAX;
    for (heading way = 0; way < HEADINGS; way++) {
        if (!maze_is_open(&self->world, who->at.cell, way) || (!banished && way == heading_back(who->at.came)))
            continue;
        int distance = careful ? steps.to[maze_next(&self->world, who->at.cell, way)] : 0;
        int cost = (fleeing ? -distance : distance) * 1000 + chance_below(&self->chance, 1000);
        if (cost < least) {
            best = way;
            least = cost;
        }
    }
    return best;
}

void ghost_move(game *self, const muncher *settings, ghost_name name)
{
    ghost *who = &self->ghosts[name];
    if ((int)name >= settings->ghosts) {
        ghost_nest(self, name, BANISHED_REST_BEATS);
        return;
    }
    if (who->mood == GHOST_NESTING) {
        if (self->power_beats || --who->nest_beats > 0)
            return;
        who->mood = GHOST_HUNTING;
        walker_turn(&who->at, &self->world, choose_way(self, settings, name));
    }
    if (who->mood == GHOST_FLEEING && !self->power_beats)
        who->mood = GHOST_HUNTING;
    if (!walker_advance(&who->at, &self->world,
                        settings->ghost_speed * game_pace(self, settings) * mood_speeds[who->mood]))
        return;
    if (who->mood == GHOST_BANISHED && who->at.cell == self->world.nest)
        ghost_nest(self, name, BANISHED_REST_BEATS);
    else
        walker_turn(&who->at, &self->world, choose_way(self, settings, name));
}
