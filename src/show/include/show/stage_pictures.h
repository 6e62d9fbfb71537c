/* The pictures that a 3D view needs of a tick. */
#pragma once

#include "show/wear.h"

/* A projector's picture, or one coat of a screen. */
typedef struct stage_picture {
    scrim_entity owner;
    coat worn;
    const picture *shown; /* for whoever draws the plan to fill in, with the result of the coat's pass */
} stage_picture;

/* Its zero value is empty. */
typedef struct stage_pictures {
    ARRAY(stage_picture) list; /* a screen's lie together, from the bottom */
    coat_list coats;           /* room to work in */
} stage_pictures;

/* Adds the passes, and replaces the list. A projection screen that some projector is aimed at has no picture of its
 * own, as it shows what is thrown on it. */
void compose_stage(composition *self, const scrim_world *run, const scene *now, stage_pictures *pictures);
void stage_pictures_finish(stage_pictures *self);
