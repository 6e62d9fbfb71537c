/* What a screen wears on the stage: its own picture, which follows its UVs, and canvases that are thrown onto it. */
#pragma once

#include "show/compose.h"

typedef struct coat {
    uint32_t pass;
    bool thrown;
    /* If thrown, from the stage to (s, t, q), as rows. (s / q, t / q) is a place in the pass's unit square. */
    float to_canvas[3][4];
    float outside[4]; /* what it has off that square, or where q is not positive: straight alpha */
    blend_mode mode;  /* in which it lies on the coats below it */
    /* If not 0, it is the bottom of a stack. There are several stacks only during a dissolve or panic's fade, and the
     * screen shows the sum of each times its share. */
    float share;
} coat;

typedef ARRAY(coat) coat_list;

/* Adds the passes that a screen needs, and replaces the list with its coats, from the bottom. There is just one unless
 * its layers are thrown from several routings, or only some of them are thrown. */
void compose_wear(composition *self, const scrim_world *run, const scene *now, scrim_entity screen_entity,
                  coat_list *coats);
