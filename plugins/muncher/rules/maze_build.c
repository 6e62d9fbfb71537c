/* Making a maze. It begins as one open room, and takes each wall that leaves it fair. */
#include "rules/chance.h"
#include "rules/maze.h"

/* Of the cells, the percentage that try for one more wall than they need. More gives fewer junctions. */
enum { EXTRA_WALLS = 55 };

static void set_passage(maze *self, int cell, heading way, bool open)
{
    int cells[2] = {cell, maze_next(self, cell, way)};
    unsigned bits[2] = {heading_bit(way), heading_bit(heading_back(way))};
    for (int i = 0; i < 2; i++)
        self->exits[cells[i]] = (uint8_t)(open ? self->exits[cells[i]] | bits[i] : self->exits[cells[i]] & ~bits[i]);
}

static int mirrored(const maze *self, int cell)
{
    return cell + self->columns - 1 - 2 * (cell % self->columns);
}

static void set_both_passages(maze *self, int cell, heading way, bool open)
{
    set_passage(self, cell, way, open);
    set_passage(self, mirrored(self, cell), heading_x(way) ? heading_back(way) : way, open);
}

/* Nothing is cut off if there is a way round the wall, as there is then one round its mirror image too. */
static bool try_wall(maze *self, int cell, heading way)
{
    int next = maze_next(self, cell, way);
    if (!maze_is_open(self, cell, way) || cell == self->nest || next == self->nest)
        return false;
    set_both_passages(self, cell, way, false);
    bool fair = maze_exit_count(self, cell) >= 2 && maze_exit_count(self, next) >= 2 && maze_connects(self, cell, next);
    if (!fair)
        set_both_passages(self, cell, way, true);
    return fair;
}

/* If the four cells to the right of and below this one are one room, walls two of them apart. */
static void split_room(maze *self, int cell, uint64_t *chance)
{
    int around[HEADINGS];
    for (heading way = 0; way < HEADINGS; way++) {
        if (!maze_is_open(self, cell, way))
            return;
        around[way] = cell;
        cell = maze_next(self, cell, way);
    }
    int first = chance_below(chance, HEADINGS);
    for (int i = first; i < first + HEADINGS; i++)
        if (try_wall(self, around[i % HEADINGS], i % HEADINGS))
            return;
}

static void open_room(maze *self)
{
    for (int cell = 0; cell < maze_cells(self); cell++) {
        set_passage(self, cell, RIGHT, cell % self->columns < self->columns - 1);
        set_passage(self, cell, DOWN, cell / self->columns < self->rows - 1);
    }
}

static void add_walls(maze *self, uint64_t *chance)
{
    int16_t order[MAZE_MOST_CELLS] = {0};
    for (int cell = 0; cell < maze_cells(self); cell++) {
        int place = chance_below(chance, cell + 1);
        order[cell] = order[place];
        order[place] = (int16_t)cell;
    }
    for (int i = 0; i < maze_cells(self); i++)
        split_room(self, order[i], chance);
    for (int i = 0; i < maze_cells(self); i++)
        if (chance_below(chance, 100) < EXTRA_WALLS)
            try_wall(self, order[i], chance_below(chance, HEADINGS));
}

static void lay_food(maze *self)
{
    for (int cell = 0; cell < maze_cells(self); cell++)
        self->food[cell] = cell == self->nest || cell == self->perch ? NO_FOOD : PELLET;
    self->food_left = maze_cells(self) - 2;
    int high = self->columns + self->columns / 4, low = (self->rows - 2) * self->columns + self->columns / 12;
    self->food[high] = self->food[mirrored(self, high)] = self->food[low] = self->food[mirrored(self, low)] = LAMP;
}

void maze_build(maze *self, int columns, int rows, uint64_t seed)
{
    *self = (maze){columns, rows, (rows - 1) / 3 * columns + columns / 2, (rows - 1) * columns + columns / 2};
    open_room(self);
    add_walls(self, &seed);
    set_passage(self, (1 + chance_below(&seed, rows - 2)) * columns, LEFT, true); /* the wings */
    lay_food(self);
}
