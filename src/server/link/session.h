/* One peer's visit: its hello, its requests and its leaving. All of this runs on that peer's own thread, in order. */
#pragma once

#include "link/hub.h"
#include "link/stock.h"
#include "link/viewports.h"
#include "server/server.h"

/* What the sessions of one server share. */
typedef struct link_venue {
    engine *running;
    const server_desc *desc;
    char run[17];       /* tells this server's keys from those of the last one on its port */
    hub *mirror;        /* the edit thread's, from the first hello on */
    stock *blobs;       /* made with it */
    const char *folder; /* the show's; likewise */
} link_venue;

typedef struct link_session {
    link_venue *venue;
    hub_peer *peer; /* null until its hello */
    char *name;

    viewport_list viewports;
    char streamer[24];        /* the author of its streamed meshes, which is not that of the peer's next visit */
    uint64_t refused_subject; /* of its last streamed blob, or 0 if that was taken */
    scrim_status refusal;
} link_session;

typedef struct link_request {
    link_session *session;
    uint64_t ticket;
    const char *name;
    json_t *arguments, *expected;
    patch how; /* with the peer as its author */
    const stage_moment *moment;

    json_t *made;
    problems warnings;
    scrim_status status;
} link_request;

/* session.c. These return false if the peer is to be turned away. */
bool session_hear_text(link_session *self, const char *text, size_t size, scrim_status *status);
bool session_hear_binary(link_session *self, const link_message *heard, scrim_status *status);
/* After the last use of its hub_peer on any other thread. */
void session_end(link_session *self);
/* Answers with `reply`, taking over its reference, or if that is null with the request's status. */
void session_answer(link_request *asked, json_t *reply);

/* blobs.c: the messages of link/blobs.h. False if the peer is to be turned away. */
bool blobs_hear(link_session *self, const link_message *heard, scrim_status *status);

/* requests.c: returns the reply, or null. */
json_t *request_obey(link_request *asked);
