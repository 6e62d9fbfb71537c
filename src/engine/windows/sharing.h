/* OpenGL contexts that share their textures: one for the renderer, and one for each window. */
#pragma once

#include <SDL.h>

#include "engine/desktop.h"
#include "render/gl_painter.h"

/* Whether its windows are painted through OpenGL. They then need SDL_WINDOW_OPENGL. */
bool desktop_shares_gl(const desktop *self);

typedef struct shared_surface shared_surface;

/* Gives a window a context, and a painter that waits for its display's vertical sync. */
shared_surface *shared_surface_open(const desktop *from, SDL_Window *handle, scrim_status *status);
void shared_surface_close(shared_surface *self); /* accepts null */
gl_painter *shared_surface_painter(const shared_surface *self);
