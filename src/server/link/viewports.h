/* The views that one peer is being sent. Each has a thread, which has the lowest priority and watches the
 * view only when the peer has taken the last frame but one. */
#pragma once

#include "engine/engine.h"
#include "link/blobs.h"
#include "link/hub.h"

/* Its zero value is empty. */
typedef struct viewport_list {
    struct served_viewport *places[BLOB_MOST_VIEWPORTS];
} viewport_list;

/* Opens, changes or closes the one of that number. What is wrong with it is told to the peer in place of a frame. */
void viewports_hear(viewport_list *self, engine *running, hub_peer *peer, uint64_t number, const blob *asked);
void viewports_finish(viewport_list *self);
