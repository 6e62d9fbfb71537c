#include "rules/pilot.h"

#include <math.h>

/* In steps of the moth: how close a shave it will risk, and how near a ghost must be to be worth a lamp. */
static const float margin = 1.2F, alarm = 6;
static const float patience_seconds = 5;

typedef struct outlook {
    float danger[MAZE_MOST_CELLS]; /* the steps that the moth can take before a ghost could be there */
    bool prey[MAZE_MOST_CELLS];
    float power_steps;
} outlook;

typedef struct route {
    int16_t cell, steps;
    heading first;
} route;

/* The steps that a ghost needs to each cell, given that it does not turn back. Returns the part of a step to add. */
static float measure_reach(const maze *world, const walker *from, maze_distances *steps)
{
    if (!from->along) {
        maze_measure(world, from->cell, steps);
        return 0;
    }
    int next = maze_next(world, from->cell, from->way);
    maze onward = *world;
    onward.exits[next] &= ~heading_bit(heading_back(from->way));
    maze_measure(&onward, next, steps);
    return 1 - (float)from->along / WALKER_CELL;
}

/* The longer it has gone without a bite, the slower it takes the ghosts to be, so that it never dithers for long. */
static float ghost_slowness(const game *self, const muncher *settings)
{
    float hunger = fmaxf((float)(self->beats - self->last_bite) / BEATS_A_SECOND - patience_seconds, 0);
    return settings->speed / (settings->ghost_speed * game_pace(self, settings)) * (1 + hunger / patience_seconds);
}

static void look_out(const game *self, const muncher *settings, outlook *seen)
{
    const maze *world = &self->world;
    float steps_a_beat = settings->speed / BEATS_A_SECOND, slowness = ghost_slowness(self, settings);
    seen->power_steps = (float)self->power_beats * steps_a_beat;
    for (int cell = 0; cell < maze_cells(world); cell++)
        seen->danger[cell] = MAZE_MOST_CELLS;
    for (const ghost *each = self->ghosts; each < self->ghosts + settings->ghosts; each++) {
        if (each->mood == GHOST_BANISHED)
            continue;
        seen->prey[walker_nearest_cell(&each->at, world)] |= each->mood == GHOST_FLEEING;
        maze_distances steps;
        float lead = measure_reach(world, &each->at, &steps);
        for (int cell = 0; cell < maze_cells(world); cell++) {
            float arrives = (float)each->nest_beats * steps_a_beat + (lead + (float)steps.to[cell]) * slowness;
            seen->danger[cell] = fminf(seen->danger[cell], fmaxf(arrives, seen->power_steps));
        }
    }
}

/* Above 0 for what it would go and get. Anywhere else is better the longer it stays safe. */
static float appeal(const game *self, const outlook *seen, const route *to)
{
    float steps = to->steps,
          nearness = MAZE_MOST_CELLS - steps - (to->first == heading_back(self->moth.came) ? 1.5F : 0);
    bool hunted = !self->power_beats && seen->danger[self->moth.cell] < alarm;
    if (seen->prey[to->cell] && 2 * steps < seen->power_steps)
        return nearness + 20;
    if (self->world.food[to->cell] == LAMP)
        return nearness + (hunted ? 8 : -8);
    if (self->world.food[to->cell] == PELLET)
        return nearness;
    return seen->danger[to->cell] - 2 * MAZE_MOST_CELLS;
}

heading pilot_choose(const game *self, const muncher *settings)
{
    outlook seen = {0};
    look_out(self, settings, &seen);
    bool visited[MAZE_MOST_CELLS] = {0};
    route queue[MAZE_MOST_CELLS];
    int count = 0;
    queue[count++] = (route){(int16_t)self->moth.cell};
    visited[self->moth.cell] = true;
    heading best = self->moth.way;
    float most = -INFINITY;
    for (int i = 0; i < count; i++) {
        for (heading way = 0; way < HEADINGS; way++) {
            route on = {(int16_t)maze_next(&self->world, queue[i].cell, way), (int16_t)(queue[i].steps + 1),
                        i ? queue[i].first : way};
            if (!maze_is_open(&self->world, queue[i].cell, way) || visited[on.cell])
                continue;
            visited[on.cell] = true;
            bool safe = seen.danger[on.cell] > (float)on.steps + margin;
            float worth = safe ? appeal(self, &seen, &on) : seen.danger[on.cell] - 4 * MAZE_MOST_CELLS;
            if (safe)
                queue[count++] = on;
            if (worth > most) {
                best = on.first;
                most = worth;
            }
        }
    }
    return best;
}
