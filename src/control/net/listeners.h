/* The UDP sockets that a show listens on. */
#pragma once

#include "net/address.h"
#include "wants.h"

/* A socket that is bound to one address hears no broadcast or multicast, so each of those needs another. */
typedef enum reach { REACH_DIRECT, REACH_BROADCAST, REACH_GROUP } reach;

typedef struct endpoint {
    protocol speaks;
    int port;
    reach reach;
    int universe; /* whose sACN group it is in */
} endpoint;

typedef ARRAY(endpoint) endpoints;

/* Fills `list` with what the show needs at that address. On loopback that is direct sockets only. */
void endpoints_list(const wants *wanted, const net_address *home, endpoints *list);

typedef struct listener {
    endpoint at;
    int socket; /* non-blocking, or -1 while it cannot be opened */
} listener;

/* Set `home` and `log`, and leave the rest zero. */
typedef struct listeners {
    net_address home;
    logger log;
    ARRAY(listener) all;
    endpoints needed;
} listeners;

/* Opens the OSC port, which then stays whatever the show wants. */
bool listeners_open_osc(listeners *self, int port, scrim_status *status);
/* Opens and closes the others. One that cannot be opened is reported once, and tried again on each call. */
void listeners_follow(listeners *self, const wants *wanted);
void listeners_finish(listeners *self);
