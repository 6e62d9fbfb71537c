#include "windows/placement.h"

#include "base/text.h"
#include "ecs/names.h"
#include "show/output.h"

static void shut(placed_window *self)
{
    window_close(&self->shown);
    self->filling = false;
}

static void follow_output(placed_window *self, const scrim_world *world)
{
    const output *out = GET(world, self->shown.view, output);
    const char *name = out && out->kind == OUTPUT_DISPLAY ? out->display : NULL;
    if (text_equal(name, self->display_name))
        return;
    placed_window_finish(self);
    *self = (placed_window){self->shown};
    self->display_name = name ? text_copy(name) : NULL;
}

/* A window manager would move the window to another display when its own is unplugged, so on X11 it is kept from the
 * manager. It then gets the keyboard only by taking it, which it must not do from an operator on another display. */
static bool open_over(placed_window *self, const placer *with, const char *title, scrim_status *status)
{
    const display *over = &self->memory.last;
    SDL_SetHint(SDL_HINT_X11_FORCE_OVERRIDE_REDIRECT, "1");
    self->filling = window_open_at(&self->shown, title, (SDL_Rect){over->x, over->y, over->width, over->height},
                                   with->watch->is_x11 ? SDL_WINDOW_BORDERLESS : SDL_WINDOW_FULLSCREEN_DESKTOP, status);
    SDL_SetHint(SDL_HINT_X11_FORCE_OVERRIDE_REDIRECT, "0");
    SDL_DisableScreenSaver();
    if (self->filling && with->watch->displays.count == 1)
        SDL_SetWindowInputFocus(self->shown.handle);
    return self->filling;
}

static void open_window(placed_window *self, const placer *with, const picture *frame, bool over_display)
{
    const char *id = ecs_name_of(with->world, self->shown.view);
    char *title = text_format("%s - %s - Scrim", id, with->show_title);
    scrim_status status;
    self->given_up =
        !(over_display ? open_over(self, with, title, &status) : window_open(&self->shown, title, frame, &status));
    free(title);
    if (self->given_up)
        log_say(with->log, LOG_WARNING, "%s: %s", id, status.message);
}

static bool is_same_area(const display *a, const display *b)
{
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height;
}

static const placed_window *rival_for(const placed_window *self, const placer *with, const display *wanted)
{
    ARRAY_EACH (each, *with->all)
        if (each != self && each->filling && text_equal(each->memory.last.connector, wanted->connector))
            return each;
    return NULL;
}

static void report_opening(const placed_window *self, const placer *with, const picture *frame)
{
    const char *id = ecs_name_of(with->world, self->shown.view);
    const display *over = &self->memory.last;
    if (over->width == frame->width && over->height == frame->height)
        log_say(with->log, LOG_INFO, "%s fills the display \"%s\"", id, over->connector);
    else
        log_say(with->log, LOG_WARNING,
                "%s/output/resolution: %d by %d is scaled to fit the display \"%s\", of %d by %d", id, frame->width,
                frame->height, over->connector, over->width, over->height);
}

static void fill_display(placed_window *self, const placer *with, const picture *frame)
{
    const display before = self->memory.last;
    scrim_status status;
    const display *found =
        display_choose(&with->watch->displays, self->display_name, &self->memory, self->waiting ? NULL : &status);
    const placed_window *rival = found ? rival_for(self, with, found) : NULL;
    if (rival)
        status_set(&status, "\"%s\" already fills the display \"%s\"", ecs_name_of(with->world, rival->shown.view),
                   found->connector);
    const bool has_display = found && !rival;
    if (!has_display || !self->filling || !is_same_area(found, &before))
        shut(self);
    if (!has_display && !self->waiting)
        log_say(with->log, LOG_WARNING, "%s/output/display: %s", ecs_name_of(with->world, self->shown.view),
                status.message);
    self->waiting = !has_display;
    if (!has_display || self->filling)
        return;
    open_window(self, with, frame, true);
    if (self->filling)
        report_opening(self, with, frame);
}

void placed_window_update(placed_window *self, const placer *with, const picture *frame)
{
    follow_output(self, with->world);
    if (self->given_up)
        return;
    if (self->display_name && !self->released)
        fill_display(self, with, frame);
    else if (!self->shown.handle)
        open_window(self, with, frame, false);
}

void placed_window_close(placed_window *self)
{
    shut(self);
    self->given_up = true;
}

void placed_window_finish(placed_window *self)
{
    shut(self);
    free(self->display_name);
}

void placed_window_toggle(placed_window *self)
{
    if (!self->display_name) {
        window_toggle_full_screen(&self->shown);
        return;
    }
    shut(self);
    self->released = !self->released;
}
