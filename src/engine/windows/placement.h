/* Where an output's window is: among the others on the desktop, or over the whole of one display and never another. */
#pragma once

#include "windows/display_watch.h"
#include "windows/window.h"

typedef struct placed_window {
    window shown;
    char *display_name; /* null for an ordinary window */
    display_memory memory;
    bool filling;  /* the window covers `memory.last` */
    bool released; /* the user has made an ordinary window of it */
    bool waiting;  /* for its display, which has been reported */
    bool given_up; /* the user closed it, or it could not be opened */
} placed_window;

typedef ARRAY(placed_window) placed_windows;

/* What placing needs to know. */
typedef struct placer {
    const display_watch *watch;
    const placed_windows *all;
    const scrim_world *world;
    const char *show_title;
    const logger *log;
} placer;

/* Opens, moves or closes the window to suit its output and the displays. If neither has changed, it does nothing. */
void placed_window_update(placed_window *self, const placer *with, const picture *frame);
/* It stays closed until its output's kind or display is changed. */
void placed_window_close(placed_window *self);
void placed_window_finish(placed_window *self);
/* Fills the display or leaves it, by the next update. */
void placed_window_toggle(placed_window *self);
