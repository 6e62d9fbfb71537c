/* A running show for tests, with no file, clock or pixel. JSON is written with ' for ". */
#pragma once

#include "kit.h"

#include "doc/document.h"
#include "show/run.h"
#include "show/schedule.h"

typedef struct rig {
    document *doc;
    schedule_indexer *indexer;
    show_run *run;
    ARRAY(show_input) inputs; /* for the next tick */
} rig;

/* `entities` is the inside of the object. A clip's media "N@RATE" is a video of N frames with sound, and any other is a
 * still. */
rig *rig_create(const char *entities);
void rig_destroy(rig *self);

/* An object, from its inside. */
json_t *rig_parse(const char *inside);
/* Applies a merge patch, also without its braces, and hands the running show the snapshot. */
void rig_edit(rig *self, const char *merge);

/* Queues a command such as "go" or "seek 5", or "play@ID" for another timeline. */
void rig_say(rig *self, const char *command);
/* Queues an override. */
void rig_set(rig *self, const char *address, const char *json, int64_t fade_ticks);
void rig_tick(rig *self, int count);
/* Says it, and ticks once. */
void rig_do(rig *self, const char *command);

scrim_world *rig_world(const rig *self);
scrim_entity rig_entity(const rig *self, const char *id);
const transport *rig_transport(const rig *self, const char *id);
/* The layer in the newest picture that has it, or null if it is not on. */
const scene_layer *rig_layer(const rig *self, const char *id);

#define assert_transport(self, id, wanted_state, wanted_frame)                                      \
    do {                                                                                            \
        assert_string_equal(transport_state_names[rig_transport(self, id)->state], (wanted_state)); \
        assert_int_equal(rig_transport(self, id)->frame, (wanted_frame));                           \
    } while (0)
