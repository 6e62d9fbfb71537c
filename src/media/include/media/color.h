/* OpenColorIO configs, and the transforms that are baked from them. Each result is a shared block, or null with the
 * cause. Any thread may call these. Only those that take names to check are quick. */
#pragma once

#include "base/status.h"
#include "plan/palette.h"

typedef struct color_config color_config;

/* A null path gives the built-in config. */
const color_config *color_config_read(const char *path, scrim_status *status);
/* Visits the path of each table that the config at `path` names and can find. */
void color_config_visit_files(const char *path, void (*visit)(void *context, const char *path), void *context);

/* These give the config's own spelling of a name, which lasts as long as the config. "" asks for the default: the
 * space that colours are picked in, the first display, or a display's first view. A name that the config lacks gives
 * null, and a message with the nearest or the known ones. */
const char *color_config_space(const color_config *self, const char *name, scrim_status *status);
const char *color_config_display(const color_config *self, const char *name, scrim_status *status);
const char *color_config_view(const color_config *self, const char *display, const char *name, scrim_status *status);

/* `working_space` may be "". The palette keeps its config. */
const palette *color_palette_create(const color_config *config, const char *space, const char *working_space,
                                    scrim_status *status);
const color_config *color_palette_config(const palette *self);

const color_conversion *color_input_create(const palette *show, const char *space, scrim_status *status);
const color_conversion *color_display_create(const palette *show, const char *display, const char *view,
                                             scrim_status *status);
