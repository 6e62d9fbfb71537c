/* What a composition keeps about its layers, within a frame and from one to the next. */
#pragma once

#include "effects/walk.h"
#include "routing/canvas.h"

/* The passes of one layer at one time and size. Every screen that shows it so shares them. */
typedef struct layer_take {
    scene_layer shown;
    int size[2];
    uint64_t key; /* for its passes. It goes to the likest take of the next frame */
    bool made;
    chain_picture result;
} layer_take;

/* A layer that a screen will draw. */
typedef struct placed_layer {
    const scene_layer *shown;
    canvas_view canvas;
    transform pose;
    plan_draw draw;  /* always has its opacity and mode */
    bool has_draw;   /* and the rest too */
    bool hides;      /* what lies below the draw */
    bool has_letter; /* its text, or its grid's label, is yet to be ordered */
} placed_layer;

typedef struct layer_work {
    ARRAY(placed_layer) placed; /* on the screen in hand, from the top */
    ARRAY(layer_take) takes, last_takes;
    uint64_t take_count;
    chain_scratch scratch;
    /* The files whose frames are counted on to hide other layers, and those that have turned out not to. */
    ARRAY(const asset *) covering, absent;
} layer_work;

layer_work *layer_work_of(composition *self);
/* Both accept null. */
void layer_work_clear(layer_work *self);
void layer_work_destroy(layer_work *self);

/* It lasts until the next call. */
layer_take *layer_take_for(layer_work *self, const scene_layer *shown, const int size[2]);
/* Notes that a file's frame hides what lies below it. False if that cannot be counted on. */
bool layer_work_count_on(layer_work *self, const asset *file);
