/* What lies behind a scrim_show: the two halves of a show, on the caller's one thread. */
#pragma once

#include <scrim/show.h>

#include "base/thread.h"
#include "edit/project.h"
#include "engine/presenter.h"

struct scrim_show {
    project *edited;
    bool on_disk; /* it is open for editing */
    presenter *shown;
    ARRAY(show_input) inputs; /* for the next tick */

    bool unsettled;   /* what is derived has yet to follow an edit */
    bool unpublished; /* the running show has yet to follow one */
    bool busy;        /* in a tick or a drawing, from where a system or a generator could call back */

    monitor guard; /* of `warnings`, which decoders add to */
    ARRAY(char *) warnings;
    char *warning, *reply, *reading; /* the texts that were last handed out */
};

/* Whether a public function may go on. */
bool session_is_usable(const scrim_show *self, scrim_status *status);
/* The edited world, with all that is derived from it up to date. It waits for new media to be looked at. */
const scrim_world *session_settled_world(scrim_show *self);
/* Makes warnings of them, and empties the list. */
void session_warn(scrim_show *self, problems *found);
/* Replaces the text in a slot, taking over the new one, and returns it. */
const char *session_hand_out(char **slot, char *text);
