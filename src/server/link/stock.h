/* The newest pixels of each image and mesh of each model, and which peers want them. Peers that do not are only told
 * that there are new ones. */
#pragma once

#include "edit/pushing.h"
#include "link/blobs.h"
#include "link/hub.h"

typedef struct stock stock;

/* ---- On the edit thread ---- */

stock *stock_create(project *edited, hub *mirror);
void stock_destroy(stock *self); /* after the last peer has left */

void stock_join(stock *self, hub_peer *peer);
void stock_leave(stock *self, hub_peer *peer);

/* Tells peers now of what has changed, as the doing of `peer`. Otherwise they are told after the project's update. */
void stock_refresh(stock *self, const hub_peer *peer);
/* `kind` is LINK_PIXELS or LINK_MESH. */
void stock_want(stock *self, hub_peer *peer, link_kind kind, uint64_t key);

/* ---- On any thread ---- */

/* A reference to an image's feed, or null if that key has no image. */
image_feed *stock_feed(stock *self, uint64_t key);
/* Shows the picture, and tells peers. */
void stock_push(stock *self, uint64_t key, const picture *pixels, const hub_peer *peer);
