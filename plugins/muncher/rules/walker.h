/* Moving through a maze, from the middle of one cell to the middle of the next, in whole numbers. */
#pragma once

#include "rules/maze.h"

/* The game's own clock, whatever the show's. The usual frame rates all divide it. */
enum { BEATS_A_SECOND = 600 };
enum { WALKER_CELL = 1000 * BEATS_A_SECOND, WALKER_MOST_SPEED = 30 };

typedef struct walker {
    int cell;          /* that it is in, or has left */
    heading way, came; /* out of that cell, and into it */
    int along;         /* below WALKER_CELL, and 0 unless `way` is open */
} walker;

/* Goes on for a beat, at so many cells a second, unless a wall is in the way. True if it has reached a cell, where it
 * must be given a way with walker_turn(). */
bool walker_advance(walker *self, const maze *world, float speed);
/* Leaves its cell by another way, or stands facing a wall. */
void walker_turn(walker *self, const maze *world, heading way);
void walker_reverse(walker *self, const maze *world);

int walker_nearest_cell(const walker *self, const maze *world);
bool walkers_touch(const walker *one, const walker *other, const maze *world);
