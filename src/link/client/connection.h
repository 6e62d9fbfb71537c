/* The threads that keep a link connected: one connects and reads, and one writes. The host waits for neither. */
#pragma once

#include "client/news.h"

typedef struct connection connection;

connection *connection_open(const scrim_link_desc *desc, scrim_status *status);
void connection_close(connection *self);

typedef struct connection_state {
    uint64_t visit;     /* counts the times that the server has welcomed it */
    bool connected;     /* that visit goes on */
    scrim_status error; /* otherwise, why not */
} connection_state;

/* Takes all that has arrived, first waiting until the deadline if nothing has happened. */
void connection_take(connection *self, int64_t deadline_ns, news *arrived, connection_state *state);
/* Takes over the message's reference. It fails unless that visit still goes on, so nothing is sent on the next. */
bool connection_send(connection *self, uint64_t visit, link_message message, scrim_status *status);
