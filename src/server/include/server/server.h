/* The HTTP API of a running show, and its editor. */
#pragma once

#include "engine/windows.h"

typedef struct server server;

typedef struct server_desc {
    const char *address; /* IPv4 or IPv6, as digits. It must outlast the server */
    int port;            /* 0 takes a free one */
    const char *token;   /* that requests must bring. Null needs none on loopback, and is made up elsewhere */
    const char *title;   /* of the show, for the editor. It must outlast the server */
    windows *shown;      /* whose displays the editor lists; null if there are none */
    logger log;
    struct recent *logged; /* its last lines, for the editor */
    struct control *desks; /* likewise */

    /* Adds members to the reply to GET /api/status, on any thread. May be null. */
    void (*add_status)(void *context, json_t *status);
    void *context;
} server_desc;

/* Listens, and says in the log where. A request that comes before the engine has started waits for it. */
server *server_start(engine *running, const server_desc *desc, scrim_status *status);
/* Before the engine stops. Accepts null. */
void server_stop(server *self);

/* For a browser on this machine, with any token. */
const char *server_editor_url(const server *self);

/* Whether text is an address to listen on. */
bool server_address_is_valid(const char *address);
