/* Where a running show is: {"scrim": 1, "timelines": {ID: {"state", "frame"}}, "held": {ID: TICKS}, "panic", "armed"}
 */
#pragma once

#include "show/run.h"

#include "doc/json.h"

typedef struct timeline_position {
    scrim_entity line;
    transport_state state;
    int64_t frame;
} timeline_position;

typedef struct layer_position {
    scrim_entity subject;
    int64_t held;
} layer_position;

/* Its zero value is empty, and it keeps its room from one noting to the next. */
typedef struct position {
    const scrim_world *snapshot; /* that has the entities' ids */
    ARRAY(timeline_position) timelines;
    ARRAY(layer_position) layers;
    bool panic, armed;
    uint64_t landmark; /* changes with all of it that does not simply follow from time passing */
} position;

/* On the show thread. Release the snapshot afterwards, on another. */
void position_note(position *self, const show_run *run);
json_t *position_to_json(const position *self);
void position_finish(position *self);

typedef ARRAY(show_input) input_list;
/* What no longer exists is left out. */
void position_inputs(json_t *json, const scrim_world *world, input_list *inputs);
/* Of the show's own timeline, such as "parked on frame 499, in cue 12", to free(). Null if it was at its beginning. */
char *position_in_words(const json_t *json, const scrim_world *world);
