/* What is on, on one tick: the active layers of every timeline, with their times. Pictures, sound and read-ahead are
 * all worked out from it. */
#pragma once

#include "show/entities.h"
#include "show/live_values.h"

typedef struct scene_layer {
    scrim_entity entity;
    uint64_t spawned; /* if not 0, `entity` is a prototype, and this tells apart the layers spawned from it */
    int64_t ticks;    /* that it has run: t - start + held */
    key_time keys;
    bool moving; /* `ticks` is expected to be one more on the next tick */

    /* Its place in the order of drawing. */
    int32_t z, track;
    int64_t start;
    const char *id;
} scene_layer;

/* One picture of one timeline. A timeline has one, after those that it is dissolving away from. */
typedef struct scene_picture {
    scrim_entity timeline;
    size_t first_layer, layer_count; /* in the order of drawing */
    float amount; /* of this one in its mix with the timeline's pictures before it; 1 for the first */
    float weight; /* its share of the timeline's whole picture */
    bool holding; /* it is panic's holding timeline, which comes last */
} scene_picture;

/* Its zero value is empty. */
typedef struct scene {
    rational fps;
    ARRAY(scene_layer) layers;
    ARRAY(scene_picture) pictures;   /* from the bottom */
    entity_list timelines;           /* all of them, stopped or not, from the bottom */
    entity_list screens, projectors; /* all of them by id, if there is a projector or a camera */
    float panic;                     /* 0 is the show, and 1 is black or the holding timeline */
} scene;

/* Visits the layers that playing, a loop, GO, a standby cue or a spawn will bring, and the ticks they will have run. */
typedef void coming_visitor(void *context, scrim_entity entity, int64_t ticks, double due_seconds);
void scene_visit_coming(const scene *self, const scrim_world *run, coming_visitor *visit, void *context);

/* Appends the frames that are showing, those that follow, and the first ones of the soonest that are coming. */
typedef ARRAY(frame_need) frame_needs;
void scene_list_needs(const scene *self, const scrim_world *run, frame_needs *needs);
