#include "rules/maze.h"

int maze_next(const maze *self, int cell, heading way)
{
    int x = (cell % self->columns + heading_x(way) + self->columns) % self->columns;
    int y = (cell / self->columns + heading_y(way) + self->rows) % self->rows;
    return y * self->columns + x;
}

int maze_exit_count(const maze *self, int cell)
{
    int count = 0;
    for (heading way = 0; way < HEADINGS; way++)
        count += maze_is_open(self, cell, way);
    return count;
}

/* Stops at the cell `until`, if that is one, and returns whether it came to it. */
static bool flood(const maze *self, int from, int until, maze_distances *steps)
{
    for (int cell = 0; cell < maze_cells(self); cell++)
        steps->to[cell] = MAZE_UNREACHED;
    int16_t queue[MAZE_MOST_CELLS];
    int count = 0;
    queue[count++] = (int16_t)from;
    steps->to[from] = 0;
    for (int i = 0; i < count; i++) {
        if (queue[i] == until)
            return true;
        for (heading way = 0; way < HEADINGS; way++) {
            int next = maze_is_open(self, queue[i], way) ? maze_next(self, queue[i], way) : from;
            if (steps->to[next] == MAZE_UNREACHED) {
                steps->to[next] = (int16_t)(steps->to[queue[i]] + 1);
                queue[count++] = (int16_t)next;
            }
        }
    }
    return false;
}

void maze_measure(const maze *self, int from, maze_distances *steps)
{
    flood(self, from, -1, steps);
}

bool maze_connects(const maze *self, int from, int to)
{
    maze_distances steps;
    return flood(self, from, to, &steps);
}
