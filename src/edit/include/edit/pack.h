/* Gathering a show, with all that it uses, into a folder that can be moved anywhere. */
#pragma once

#include "edit/project.h"

#define PACK_PLUGINS_FOLDER "plugins"

typedef struct pack_desc {
    const char *folder; /* which must be empty, or not exist */
    const char *const *plugins;
    size_t plugin_count;
    logger log;
    /* Hears how far the copying is, in bytes. Returning false ends it. */
    bool (*progress)(void *context, int64_t done, int64_t total, scrim_status *status);
    void *context;
} pack_desc;

/* The project is the show at `show_path`, loaded without error. It is not changed, and a failure leaves no folder. */
bool pack_show(const project *opened, const char *show_path, const pack_desc *desc, scrim_status *status);
