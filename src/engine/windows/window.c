#include "windows/window.h"

#include <math.h>

#include "base/shared.h"
#include "base/status.h"

bool window_open(window *self, const char *title, const picture *first, bool full_screen, scrim_status *status)
{
    SDL_Rect room = {.w = first->width, .h = first->height};
    SDL_GetDisplayUsableBounds(0, &room);
    double scale = fmin(1, fmin((double)room.w / first->width, (double)room.h / first->height));
    int width = (int)fmax(first->width * scale, 1), height = (int)fmax(first->height * scale, 1);
    self->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                                    SDL_WINDOW_RESIZABLE | (full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    return self->handle || status_fail(status, "cannot open a window: %s", SDL_GetError());
}

void window_close(window *self)
{
    if (self->handle)
        SDL_DestroyWindow(self->handle);
    if (self->fitter)
        renderer_destroy(self->fitter);
    plan_finish(&self->plan);
    shared_release(self->shown);
    *self = (window){self->view};
}

/* The picture over black, as large as fits. */
static const picture *fitted(window *self, int width, int height)
{
    const picture *frame = self->shown;
    if (frame->opaque && frame->width == width && frame->height == height)
        return frame;
    if (!self->fitter)
        self->fitter = renderer_create(&(renderer_desc){.threads = 1});
    double scale = fmin((double)width / frame->width, (double)height / frame->height);
    double across = fmax(round(frame->width * scale), 1), down = fmax(round(frame->height * scale), 1);
    affine to_source = {.xx = 1 / across,
                        .x0 = -floor((width - across) / 2) / across,
                        .yy = 1 / down,
                        .y0 = -floor((height - down) / 2) / down};
    plan_clear(&self->plan);
    ARRAY_PUSH(self->plan.textures, shared_retain(frame));
    ARRAY_PUSH(self->plan.draws,
               (plan_draw){SOURCE_TEXTURE, .to_source = to_source, .crop = {0, 0, 1, 1}, .opacity = 1});
    ARRAY_PUSH(self->plan.passes,
               (plan_pass){.width = width, .height = height, .background = {0, 0, 0, 1}, .draw_count = 1});
    renderer_draw(self->fitter, &self->plan);
    return renderer_result(self->fitter, 0);
}

void window_show(window *self, const picture *frame)
{
    if (!self->handle || frame == self->shown)
        return;
    if (frame) {
        shared_release(self->shown);
        self->shown = shared_retain(frame);
    }
    SDL_Surface *surface = SDL_GetWindowSurface(self->handle);
    if (!surface || surface->w > PICTURE_MAX_SIDE || surface->h > PICTURE_MAX_SIDE)
        return;
    const picture *ready = fitted(self, surface->w, surface->h);
    SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGBA32, ready->planes[0], (int)ready->strides[0],
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(self->handle);
}

void window_toggle_full_screen(const window *self)
{
    bool full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
