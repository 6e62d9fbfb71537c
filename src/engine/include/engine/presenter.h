/* A running show with what it takes to draw it. Live and offline are this same code, under another clock. One thread
 * uses a presenter. */
#pragma once

#include "render/renderer.h"
#include "show/run.h"
#include "show/stage_moment.h"
#include "show/streams.h"

typedef struct presenter presenter;

enum { PRESENTER_MOST_THREADS = 256 };

typedef struct presenter_desc {
    int threads; /* 0: one for each core */
    bool live;
    logger log;
    render_backend backend;
    gl_context context; /* see renderer_desc */
    input_supply inputs;
    const char *show_folder; /* for its fonts; may be null. It must outlive the presenter */
} presenter_desc;

/* A view, and what it shows: RGBA8 with straight alpha. */
typedef struct view_picture {
    scrim_entity view;
    const picture *shown; /* lasts until the next draw, or for as long as it is retained */
    bool in_place;        /* lets it stay on the GPU, as a PICTURE_TEXTURE */
    /* It is not drawn, but only made ready for presenter_shoot(), and has no say in the result. These come last. A live
     * presenter takes cameras only so. */
    bool aside;
} view_picture;

presenter *presenter_create(const scrim_world *snapshot, const presenter_desc *desc);
void presenter_destroy(presenter *self);

/* Tick it and rebase it yourself, then draw. */
show_run *presenter_run(const presenter *self);
const char *presenter_renderer_name(const presenter *self);

typedef enum draw_result {
    DRAW_EXACT,
    DRAW_STALE,  /* a frame, a text or OpenGL was not ready by the deadline, and something else stands in */
    DRAW_FAULTY, /* a frame, a text or a 3D view cannot be had, which `status` names */
} draw_result;

/* Asks for the frames that the scene needs now and soon, waits for those of now until `deadline_ns`, which may be 0 or
 * INT64_MAX, and draws the views. */
draw_result presenter_draw(presenter *self, view_picture *views, size_t count, int64_t deadline_ns,
                           scrim_status *status);

/* Whether a view that the last draw set aside has something standing in. */
bool presenter_aside_is_stale(const presenter *self);

/* Fills an empty shot with one of the views of the last draw. It draws nothing, but on `gl` it reads back the pictures
 * that the view shares with those that were drawn. */
struct stage_shot;
void presenter_shoot(presenter *self, scrim_entity view, struct stage_shot *shot);
/* Copies out what is passing on the stage. Returns a reference to the snapshot that the moment borrows from. */
const scrim_world *presenter_record(presenter *self, stage_moment *moment);
