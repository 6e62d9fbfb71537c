/* The client's end of a WebSocket. CivetWeb's own cannot be interrupted while it connects or writes, and a host such as
 * Blender would have to install it. */
#pragma once

#include <stdatomic.h>

#include "link/wire.h"

typedef struct socket_address {
    char host[256], port[6];
    char authority[272]; /* both, as a URL has them */
} socket_address;

bool socket_address_parse(const char *text, socket_address *address, scrim_status *status);

/* Returns a descriptor, or -1. It gives up soon after `cancelled` is set. */
int socket_connect(const socket_address *address, const atomic_bool *cancelled, scrim_status *status);

/* The rest block, until the descriptor is shut down at the latest. A refusal for good is SCRIM_BAD_INPUT. */
bool socket_handshake(int line, const socket_address *address, const char *token, scrim_status *status);
bool socket_write(int line, const link_message *message);
/* Text is followed by a zero byte. A ping comes as the LINK_PONG that answers it. */
bool socket_read(int line, link_message *message, scrim_status *status);

/* Fails with SCRIM_SYSTEM_ERROR: trying again may help. */
PRINTF_LIKE(2) bool socket_fail(scrim_status *status, const char *format, ...);
