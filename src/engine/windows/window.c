#include "windows/window.h"

#include <math.h>

#include "base/shared.h"
#include "base/status.h"

bool window_open_at(window *self, const char *title, SDL_Rect at, Uint32 flags, scrim_status *status)
{
    const bool gl = desktop_shares_gl(self->place);
    self->handle = SDL_CreateWindow(title, at.x, at.y, at.w, at.h, flags | (gl ? SDL_WINDOW_OPENGL : 0));
    if (!self->handle)
        return status_fail(status, "cannot open a window: %s", SDL_GetError());
    self->surface = gl ? shared_surface_open(self->place, self->handle, status) : NULL;
    if (!gl || self->surface)
        return true;
    window_close(self);
    return status_prefix(status, "cannot give a window OpenGL");
}

bool window_open(window *self, const char *title, const picture *first, scrim_status *status)
{
    SDL_Rect room = {.w = first->width, .h = first->height};
    SDL_GetDisplayUsableBounds(0, &room);
    double scale = fmin(1, fmin((double)room.w / first->width, (double)room.h / first->height));
    int width = (int)fmax(first->width * scale, 1), height = (int)fmax(first->height * scale, 1);
    return window_open_at(self, title, (SDL_Rect){SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height},
                          SDL_WINDOW_RESIZABLE, status);
}

void window_close(window *self)
{
    shared_surface_close(self->surface);
    if (self->handle)
        SDL_DestroyWindow(self->handle);
    if (self->fitter)
        renderer_destroy(self->fitter);
    plan_finish(&self->plan);
    shared_release(self->shown);
    *self = (window){self->view, self->place};
}

/* As large as fits, in the middle. */
static affine letterboxed(const picture *frame, int width, int height)
{
    double scale = fmin((double)width / frame->width, (double)height / frame->height);
    double across = fmax(round(frame->width * scale), 1), down = fmax(round(frame->height * scale), 1);
    return (affine){.xx = 1 / across,
                    .x0 = -floor((width - across) / 2) / across,
                    .yy = 1 / down,
                    .y0 = -floor((height - down) / 2) / down};
}

/* The picture over black. */
static const picture *fitted(window *self, int width, int height)
{
    const picture *frame = self->shown;
    if (frame->opaque && frame->width == width && frame->height == height)
        return frame;
    if (!self->fitter)
        self->fitter = renderer_create(&(renderer_desc){.threads = 1});
    const affine to_source = letterboxed(frame, width, height);
    plan_clear(&self->plan);
    ARRAY_PUSH(self->plan.textures, shared_retain(frame));
    ARRAY_PUSH(self->plan.draws,
               (plan_draw){SOURCE_TEXTURE, .to_source = to_source, .crop = {0, 0, 1, 1}, .opacity = 1});
    ARRAY_PUSH(self->plan.passes,
               (plan_pass){.width = width, .height = height, .background = {0, 0, 0, 1}, .draw_count = 1});
    renderer_draw(self->fitter, &self->plan);
    return renderer_result(self->fitter, 0);
}

static void copy_to_surface(window *self)
{
    SDL_Surface *surface = SDL_GetWindowSurface(self->handle);
    if (!surface || surface->w > PICTURE_MAX_SIDE || surface->h > PICTURE_MAX_SIDE)
        return;
    const picture *ready = fitted(self, surface->w, surface->h);
    SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGBA32, ready->planes[0], (int)ready->strides[0],
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(self->handle);
}

void window_show(window *self, const picture *frame)
{
    if (!self->handle || frame == self->shown)
        return;
    if (frame) {
        shared_release(self->shown);
        self->shown = shared_retain(frame);
    }
    if (!self->surface) {
        copy_to_surface(self);
        return;
    }
    int size[2];
    SDL_GL_GetDrawableSize(self->handle, &size[0], &size[1]);
    gl_painter_show(shared_surface_painter(self->surface), self->shown, letterboxed(self->shown, size[0], size[1]),
                    size);
}

void window_toggle_full_screen(const window *self)
{
    bool full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
