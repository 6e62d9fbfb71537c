/* The live link's WebSockets. Each has CivetWeb's thread to read it, one to obey what is read, and one to write. */
#pragma once

#include "exchange.h"
#include "link/wire.h"

struct mg_context;

typedef struct link_sockets link_sockets;

link_sockets *link_sockets_create(engine *running, const server_desc *desc);
void link_sockets_listen(link_sockets *self, struct mg_context *context);
/* For a request that has passed the access rules. False, after replying, unless it asks for a WebSocket. */
bool link_sockets_admit(link_sockets *self, const exchange *asked);
/* Asks every peer to go, and lets no more in. */
void link_sockets_close(link_sockets *self);
/* After CivetWeb has stopped, and before the engine does. */
void link_sockets_destroy(link_sockets *self);
