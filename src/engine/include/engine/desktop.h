/* The connection to the system's displays. The process's main thread uses it. */
#pragma once

#include "engine/presenter.h"

typedef struct desktop desktop;

/* Fails if there is no display. If `drawing` is to be on `gl`, it is given a context whose textures windows can show.
 */
desktop *desktop_open(presenter_desc *drawing, scrim_status *status);
/* After its windows, and whatever has its context, have been destroyed. Accepts null. */
void desktop_close(desktop *self);

/* A line for each display: its connector, its monitor, its place, and whether it is the main one. To free(). */
char *desktop_describe_displays(const desktop *self);
