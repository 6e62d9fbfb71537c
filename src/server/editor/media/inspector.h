/* Answers questions about files: a few at a time, at low priority, and from memory until the file changes. */
#pragma once

#include "base/file.h"
#include "exchange.h"
#include "plan/asset.h"

typedef struct inspector inspector;

inspector *inspector_create(void);
/* After the last request has ended. */
void inspector_destroy(inspector *self);

typedef struct inspection {
    inspector *owner;
    const char *path;    /* as the system knows it */
    const void *details; /* the question's */
    char *version;       /* stands for the file as it is now */

    /* The answer. */
    const char *type;
    text_buffer body;
    scrim_status status;
} inspection;

typedef bool inspection_job(inspection *work);

/* Replies with what `job` makes of the file in the parameter "path", which must be in the show's folder or be named by
 * the show. `question` says all else that the answer depends on. */
void inspector_reply(exchange *asked, const char *question, inspection_job *job, const void *details);

/* For a job: the file as media, or null with the cause. A reference. */
const asset *inspection_asset(inspection *work);
