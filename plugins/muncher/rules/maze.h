/* A grid of cells with thin walls between them. Cells are numbered in rows from the top left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAZE_LEAST_SIDE = 5, MAZE_MOST_SIDE = 40, MAZE_MOST_CELLS = MAZE_MOST_SIDE * MAZE_MOST_SIDE };
enum { MAZE_UNREACHED = INT16_MAX };

/* Clockwise. */
typedef enum heading { RIGHT, DOWN, LEFT, UP, HEADINGS } heading;
typedef enum food { NO_FOOD, PELLET, LAMP } food;

typedef struct maze {
    int columns, rows;
    int nest, perch; /* where the ghosts and the moth begin */
    int food_left;
    uint8_t exits[MAZE_MOST_CELLS]; /* heading_bit() of each way out */
    uint8_t food[MAZE_MOST_CELLS];
} maze;

typedef struct maze_distances {
    int16_t to[MAZE_MOST_CELLS];
} maze_distances;

static inline unsigned heading_bit(heading way)
{
    return 1U << way;
}

static inline heading heading_back(heading way)
{
    return (way + 2) % HEADINGS;
}

static inline int heading_x(heading way)
{
    return (way == RIGHT) - (way == LEFT);
}

static inline int heading_y(heading way)
{
    return (way == DOWN) - (way == UP);
}

static inline int maze_cells(const maze *self)
{
    return self->columns * self->rows;
}

static inline bool maze_is_open(const maze *self, int cell, heading way)
{
    return self->exits[cell] & heading_bit(way);
}

/* The cell on that side, wall or no wall. Beyond an edge lies the opposite one. */
int maze_next(const maze *self, int cell, heading way);
int maze_exit_count(const maze *self, int cell);
/* The fewest steps from a cell to every other. */
void maze_measure(const maze *self, int from, maze_distances *steps);
bool maze_connects(const maze *self, int from, int to);

/* Makes one that is the same in a mirror, has no dead end and no cell out of reach, and is full of food. */
void maze_build(maze *self, int columns, int rows, uint64_t seed);
