/* The server's side of replication, without the sockets. The hub mirrors a document as it is edited, and keeps for each
 * peer only which entities it has yet to be told of. So a slow peer costs bounded memory, and no time on the document's
 * thread: its own thread turns the newest state into text. */
#pragma once

#include "doc/observer.h"
#include "link/wire.h"

enum { HUB_MOST_PEERS = 32 };

typedef struct hub hub;
typedef struct hub_peer hub_peer;

/* ---- On the document's thread ---- */

hub *hub_create(document *doc);
/* After the last peer has left. */
void hub_destroy(hub *self);

/* Gives null if there is no room. A peer with the same author is ended: it is that program's last connection, and
 * nothing that is still on its way from there may follow what comes from here. */
hub_peer *hub_join(hub *self, const char *author, const char *run);
/* Drops its transient values, and frees it. No other thread may still use it. False if its program has not gone,
 * but has connected again. */
bool hub_leave(hub_peer *peer);

/* Before an edit: whether the peer may still edit, and each id in `expected` is the entity that the peer takes it for.
 */
bool hub_check(hub_peer *peer, json_t *expected, scrim_status *status);
/* After it: the keys of those that it expected not to exist, as a new object. */
json_t *hub_note_made(hub_peer *peer, json_t *expected, uint64_t ticket);
/* The items of a LINK_TRANSFORMS message, which lie over the start of `component`. */
void hub_stream(hub_peer *peer, scrim_component component, const unsigned char *poses, size_t count);

/* An entity's key is its own until the server ends, whatever it is renamed to. These give null and 0 for none. */
const char *hub_id_of(const hub *self, uint64_t key);
uint64_t hub_key_of(const hub *self, const char *id);

/* ---- On any thread ---- */

const char *hub_author(const hub_peer *peer);

/* Keeps state back until the next answer, so that an edit's effect and its answer arrive together. It waits while the
 * peer is not reading its answers. */
void hub_hold(hub_peer *peer);
/* `answer` is the text of a JSON object. */
void hub_answer(hub_peer *peer, const char *answer);
/* Queues a binary message, to follow the state as it is now, and takes over its reference. It never waits for the
 * network, and of a stream only the newest is kept. */
void hub_send(hub_peer *peer, link_message message);
/* Has the whole show sent again. */
void hub_resend(hub_peer *peer);

/* Waits for what the peer is to be sent next, and adds it to `out`; nothing, at the deadline. False once it has ended.
 */
bool hub_take(hub_peer *peer, int64_t deadline_ns, link_queue *out);
void hub_end(hub_peer *peer);
