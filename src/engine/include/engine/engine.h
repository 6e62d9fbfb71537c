/* A show running live, on two threads. The edit thread owns the project and publishes snapshots. The show thread takes
 * the latest, ticks and draws, and never waits for the edit thread, a client or the disk.
 *
 * Between engine_start() and engine_stop(), any thread may use the functions below them. */
#pragma once

#include "edit/project.h"
#include "engine/presenter.h"
#include "show/stage_moment.h"

typedef struct engine engine;

/* Called on the show thread, so neither may wait. Either may be null. */
typedef struct engine_listener {
    /* After every tick, drawn or not. It was due at `due_ns` on the show's clock. */
    void (*ticked)(void *context, const show_run *run, int64_t due_ns);
    /* With the picture of each output, or of each screen if there is none. On `gl` these stay on the GPU, but for
     * those of `stream` outputs, or with `needs_pixels`. */
    void (*drawn)(void *context, const show_run *run, const view_picture *views, size_t count, bool stale);
    void *context;
    bool needs_pixels;
} engine_listener;

/* The time that ticks are due by. It runs at about the system's rate and never goes back. Read on the show thread. */
typedef struct engine_clock {
    int64_t (*now_ns)(void *context);
    void *context;
} engine_clock;

/* The project must be loaded and updated. From engine_start() until engine_stop() it is the edit thread's. */
engine *engine_create(project *edited, const presenter_desc *desc);
void engine_listen(engine *self, engine_listener listener);
void engine_set_clock(engine *self, engine_clock clock);
const char *engine_renderer_name(const engine *self);
/* That the show's paths start from. It never changes. */
const char *engine_show_folder(const engine *self);

/* Every timeline begins stopped; what has been sent before this is obeyed on the first tick. */
void engine_start(engine *self);
/* Whatever waits on the engine must have ended first. After it, no listener is called, and what is sent is dropped. */
void engine_stop(engine *self);
void engine_destroy(engine *self);

/* The latest, as a reference to release. It does not wait for an edit in progress. */
const scrim_world *engine_snapshot(engine *self);

/* Runs `job` on the edit thread, and returns when what it did has been published. */
void engine_edit(engine *self, void (*job)(project *edited, void *context), void *context);
/* Likewise for a job that only reads, so there is nothing to publish. */
void engine_read(engine *self, void (*job)(project *edited, void *context), void *context);

/* Gives inputs to one tick, taking over their references. It never queues behind an edit. With `wait` it returns after
 * that tick. Without, it never blocks, and returns false if they are dropped because too many are waiting. */
bool engine_send(engine *self, show_input *inputs, size_t count, bool wait);

typedef struct engine_counts {
    int64_t presented;
    int64_t dropped; /* ticks that were skipped, late, or showed a stale video frame */
} engine_counts;

/* Runs `question` on the show thread between two ticks, and returns after it. It must be quick. */
void engine_ask(engine *self, void (*question)(const show_run *run, engine_counts counts, void *context),
                void *context);

/* Copies out what is passing on the stage, with any live simulation. Returns a reference to the snapshot that the
 * moment borrows from. */
const scrim_world *engine_stage(engine *self, stage_moment *moment);

/* What a screen, a projector, a camera or an output shows on the next tick, as a reference to an RGBA8 picture; or
 * null, and `status`, which may be null, says why. What no output shows is drawn on the calling thread, as for a watch.
 */
const picture *engine_view(engine *self, scrim_entity view, scrim_status *status);
