/* One output's window. On `gl` it shows the renderer's own textures. On `cpu` pictures go to it through shared memory,
 * as software GL would cost more than drawing them did. */
#pragma once

#include <SDL.h>

#include "render/renderer.h"
#include "show/components.h"
#include "windows/sharing.h"

typedef struct window {
    scrim_entity view;
    const desktop *place;
    SDL_Window *handle; /* null if it has been closed, or could not be opened */
    const picture *shown;
    shared_surface *surface; /* if it is painted through OpenGL */
    renderer *fitter;        /* for a picture that has transparency, or is not the window's size */
    frame_plan plan;
} window;

/* An ordinary window that suits the picture, or one at a place on the desktop with these SDL flags. */
bool window_open(window *self, const char *title, const picture *first, scrim_status *status);
bool window_open_at(window *self, const char *title, SDL_Rect at, Uint32 flags, scrim_status *status);
void window_close(window *self);
/* Does nothing if it shows that picture already. Null shows the last one again. */
void window_show(window *self, const picture *frame);
void window_toggle_full_screen(const window *self);
