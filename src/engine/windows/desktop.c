#include "windows/sharing.h"

#include "base/text.h"

struct shared_surface {
    SDL_Window *handle;
    SDL_GLContext context;
    gl_painter *painter;
};

struct desktop {
    logger log;
    shared_surface drawing; /* the renderer's, with a hidden window */
    /* SDL shares with the context that is current, and the renderer's is so on another thread. This one never draws. */
    shared_surface anchor;
};

static bool enter(void *handle, scrim_status *status)
{
    const shared_surface *self = handle;
    return SDL_GL_MakeCurrent(self->handle, self->context) == 0 || status_fail(status, "%s", SDL_GetError());
}

static bool enter_with_vsync(void *handle, scrim_status *status)
{
    if (!enter(handle, status))
        return false;
    SDL_GL_SetSwapInterval(1); /* a display that has none is painted at once */
    return true;
}

static void leave(void *handle)
{
    SDL_GL_MakeCurrent(((shared_surface *)handle)->handle, NULL);
}

static void swap(void *handle)
{
    SDL_GL_SwapWindow(((shared_surface *)handle)->handle);
}

/* Makes a context for the surface's window, and leaves none current. */
static bool share_with(const shared_surface *anchor, shared_surface *added, scrim_status *status)
{
    if (SDL_GL_MakeCurrent(anchor->handle, anchor->context) == 0) {
        SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 1);
        added->context = SDL_GL_CreateContext(added->handle);
    }
    if (!added->context)
        status_set(status, "%s", SDL_GetError());
    SDL_GL_MakeCurrent(anchor->handle, NULL);
    return added->context;
}

static void drop_hidden(shared_surface *self)
{
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    if (self->handle)
        SDL_DestroyWindow(self->handle);
    *self = (shared_surface){0};
}

static SDL_Window *hidden_window(void)
{
    return SDL_CreateWindow("Scrim", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
}

/* It is left current. */
static bool make_anchor(shared_surface *anchor)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 1);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    anchor->handle = hidden_window();
    anchor->context = anchor->handle ? SDL_GL_CreateContext(anchor->handle) : NULL;
    return anchor->context;
}

static void share_gl(desktop *self, presenter_desc *drawing)
{
    scrim_status status;
    bool shared = make_anchor(&self->anchor) || status_fail(&status, "%s", SDL_GetError());
    if (shared && drawing->backend == BACKEND_AUTO && gl_context_is_software()) {
        drawing->backend = BACKEND_CPU;
        drop_hidden(&self->anchor);
        return;
    }
    self->drawing.handle = shared ? hidden_window() : NULL;
    if (shared && share_with(&self->anchor, &self->drawing, &status)) {
        drawing->context = (gl_context){enter, leave, &self->drawing};
        return;
    }
    if (drawing->backend == BACKEND_GL)
        log_say(&self->log, LOG_WARNING, "this display has no OpenGL 4.1, so frames are copied to its windows: %s",
                status.message);
    drop_hidden(&self->drawing);
    drop_hidden(&self->anchor);
}

static bool open_display(scrim_status *status)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    bool opened = SDL_Init(SDL_INIT_VIDEO) == 0;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!opened ||
        (!SDL_getenv("SDL_VIDEODRIVER") && (text_equal(driver, "offscreen") || text_equal(driver, "dummy")))) {
        SDL_Quit();
        return status_fail(status, "there is no display to open a window on; --headless plays without one");
    }
    if (text_equal(driver, "x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

desktop *desktop_open(presenter_desc *drawing, scrim_status *status)
{
    if (!open_display(status))
        return NULL;
    desktop *self = NEW(desktop);
    self->log = drawing->log;
    if (drawing->backend == BACKEND_GL || (drawing->backend == BACKEND_AUTO && gl_gpu_may_exist()))
        share_gl(self, drawing);
    return self;
}

void desktop_close(desktop *self)
{
    if (!self)
        return;
    drop_hidden(&self->drawing);
    drop_hidden(&self->anchor);
    SDL_Quit();
    free(self);
}

bool desktop_shares_gl(const desktop *self)
{
    return self->anchor.context;
}

shared_surface *shared_surface_open(const desktop *from, SDL_Window *handle, scrim_status *status)
{
    shared_surface *self = NEW(shared_surface);
    self->handle = handle;
    if (share_with(&from->anchor, self, status))
        self->painter = gl_painter_start(&(gl_painter_desc){{enter_with_vsync, leave, self}, swap, from->log}, status);
    if (self->painter)
        return self;
    shared_surface_close(self);
    return NULL;
}

void shared_surface_close(shared_surface *self)
{
    if (!self)
        return;
    gl_painter_stop(self->painter);
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    free(self);
}

gl_painter *shared_surface_painter(const shared_surface *self)
{
    return self->painter;
}
