/* Reading a peer's WebSocket frames. CivetWeb would take in up to 2 GiB of one before anybody could refuse it. */
#pragma once

#include <civetweb.h>
#include <stdatomic.h>

#include "base/status.h"

typedef struct frame_reader {
    struct mg_connection *connection;
    const atomic_bool *broken, *listening; /* either can end the reading, within a moment */
    int line;

    bool is_text;
    unsigned char *message; /* the last one, until the next is asked for */
    size_t size, capacity;
} frame_reader;

/* For a connection that has just been upgraded, while CivetWeb waits. False if it has gone already. */
bool frames_begin(frame_reader *self, struct mg_connection *connection, const atomic_bool *broken,
                  const atomic_bool *listening);
/* Waits for a whole message, and meanwhile sends and answers pings. It returns false with a code of 0 when the
 * peer has gone or is silent, and with a reason as soon as the head of a frame shows that it must be refused. */
bool frames_read_message(frame_reader *self, scrim_status *status);
/* After the last write. It leaves the socket for CivetWeb to close. */
void frames_end(frame_reader *self);
