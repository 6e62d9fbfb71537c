/* The commands, each of which returns the exit status, and what they share. */
#pragma once

#include "edit/project.h"
#include "engine/offline.h"
#include "options.h"

int command_new(const options *given);
int command_check(const options *given);
int command_dump(const options *given);
int command_schema(const options *given);
int command_feedmap(const options *given);
int command_calibrate(const options *given);
int command_bake(const options *given);
int command_measure(const options *given);
int command_render(const options *given);
int command_play(const options *given);
int command_edit(const options *given);
int command_pack(const options *given);
int command_transcode(const options *given);
int command_devices(const options *given);
int command_displays(const options *given);

typedef enum open_mode {
    OPEN_NOTHING,    /* only the components */
    OPEN_DOCUMENT,   /* reads the show file */
    OPEN_WITH_MEDIA, /* and looks at every media file */
    OPEN_TO_MEASURE, /* likewise, but lets media fail */
    OPEN_TO_EDIT,    /* locks the show file, and looks at no media */
    OPEN_LIVE,       /* locks it for editing, and lets media fail */
    OPEN_TO_REPLACE, /* likewise, but waits for every file. One that is to be replaced, such as a bake, may be missing
                      */
} open_mode;

/* Opens the show that the first operand names, and logs every problem. Null after any error. */
project *open_show(const options *given, open_mode mode);

/* Runs a show live until Ctrl-C. For `editing` it opens a browser, needs no display, and outlasts its windows. */
int run_show(const options *given, bool editing);

/* Renders as the options say, to their output. `desc` has the range, whose end may be -1, and how to draw. */
bool render_project(const options *given, project *opened, offline_desc *desc, scrim_status *status);

/* Reads --backend and --threads. Returns the exit status if they are wrong, and otherwise 0. */
int read_drawing_options(const options *given, presenter_desc *drawing);

/* Likewise --frames. Either number may be left out, and an end that was is -1. */
int read_frames_option(const options *given, int64_t *first, int64_t *end);

/* Logs the status, and returns EXIT_FAILURE. */
int fail_with(const options *given, const scrim_status *status);
