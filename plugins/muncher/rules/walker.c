#include "rules/walker.h"

#include <stdlib.h>

bool walker_advance(walker *self, const maze *world, float speed)
{
    if (!maze_is_open(world, self->cell, self->way))
        return false;
    self->along += (int)((speed < WALKER_MOST_SPEED ? speed : WALKER_MOST_SPEED) * WALKER_CELL / BEATS_A_SECOND);
    if (self->along < WALKER_CELL)
        return false;
    *self = (walker){maze_next(world, self->cell, self->way), self->way, self->way, self->along - WALKER_CELL};
    return true;
}

void walker_turn(walker *self, const maze *world, heading way)
{
    self->way = way;
    if (!maze_is_open(world, self->cell, way))
        self->along = 0;
}

void walker_reverse(walker *self, const maze *world)
{
    if (self->along) {
        self->cell = maze_next(world, self->cell, self->way);
        self->along = WALKER_CELL - self->along;
        self->way = self->came = heading_back(self->way);
    }
}

int walker_nearest_cell(const walker *self, const maze *world)
{
    return self->along < WALKER_CELL / 2 ? self->cell : maze_next(world, self->cell, self->way);
}

/* Two that a wall parts are at least a whole cell apart by this measure. */
bool walkers_touch(const walker *one, const walker *other, const maze *world)
{
    int width = world->columns * WALKER_CELL;
    int across = abs((one->cell % world->columns - other->cell % world->columns) * WALKER_CELL +
                     heading_x(one->way) * one->along - heading_x(other->way) * other->along);
    int down = abs((one->cell / world->columns - other->cell / world->columns) * WALKER_CELL +
                   heading_y(one->way) * one->along - heading_y(other->way) * other->along);
    return (across < width / 2 ? across : abs(width - across)) + down < WALKER_CELL / 2;
}
