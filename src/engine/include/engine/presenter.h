/* A running show with what it takes to draw it. Live and offline are this same code, under another clock. One thread
 * uses a presenter. */
#pragma once

#include "render/renderer.h"
#include "show/run.h"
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
} presenter_desc;

/* A view, and what it shows: RGBA8 with straight alpha. A live presenter leaves a camera's null, and only gets ready
 * for presenter_shoot(). */
typedef struct view_picture {
    scrim_entity view;
    const picture *shown; /* lasts until the next draw, or for as long as it is retained */
    bool in_place;        /* lets it stay on the GPU, as a PICTURE_TEXTURE */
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

/* Fills an empty shot with the tick that has just been drawn with a camera among its views. */
struct stage_shot;
void presenter_shoot(presenter *self, struct stage_shot *shot);
