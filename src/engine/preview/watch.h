/* What the watches of one engine share. The show thread takes none of its locks. */
#pragma once

#include "engine/simulator.h"
#include "engine/watch.h"
#include "live/inbox.h"
#include "plan/view_memory.h"
#include "preview/previewer.h"

/* Lets a few threads through at a time. */
typedef struct turnstile {
    monitor guard;
    int free_turns;
} turnstile;

typedef struct gallery {
    inbox *requests;
    simulator *simulating;
    renderer_desc drawing; /* of each watch's own renderer */

    monitor viewing; /* cameras go one at a time */
    previewer *viewer;

    /* Of other views. They are apart, so that a picture that is ready never waits for one that is slow to draw. */
    turnstile developing, delivering;
} gallery;

void gallery_init(gallery *self, inbox *requests, simulator *simulating, const presenter_desc *desc);
void gallery_finish(gallery *self); /* after its watches */
view_watch *gallery_add_watch(gallery *self);
