/* The inside of a scrim_link. Only the host's thread uses it. */
#pragma once

#include "client/connection.h"
#include "client/replica.h"

typedef struct open_request {
    uint64_t ticket;
    json_t *guessed; /* an object whose keys are the ids that have its guesses, or null */
    bool quiet;
} open_request;

typedef struct answer {
    uint64_t ticket;
    char *text; /* the reply, or the reason; null once it is taken */
    int32_t code;
} answer;

/* What handles the binary messages that are not transforms. Each function may be null. */
typedef struct link_extension {
    /* In an update, after the state that came before it. Retain the message's `owner` to keep its bytes. */
    void (*take)(scrim_link *link, const link_message *message);
    /* In the update that finds the link connected again. The server has forgotten what it wanted, and keys may differ.
     */
    void (*joined)(scrim_link *link);
    void (*finish)(scrim_link *link);
    void *context;
} link_extension;

enum { KEPT_ANSWERS = 4096 };

struct scrim_link {
    connection *line;
    connection_state state; /* as of the last update */
    json_t *welcome;
    replica copy;
    link_extension extension;

    uint64_t last_ticket;
    ARRAY(open_request) open; /* oldest first, from `first_open` */
    size_t first_open;
    answer answers[KEPT_ANSWERS]; /* each at its ticket, modulo their number */
    ARRAY(answer) errors;

    char *reading, *value, *reply; /* what functions last returned */
};

bool link_is_given(const scrim_link *link, scrim_status *status);
/* Null, with the reason, if the local copy has none. */
local_entity *link_entity(const scrim_link *link, const char *id, scrim_status *status);
/* Keeps `text`, which may be null, in place of the last, and returns it. */
const char *link_hand_out(char **kept, char *text);

/* requests.c */
bool requests_read_how(const scrim_request_desc *given, scrim_request_desc *how, scrim_status *status);
/* Sends a binary request with the next ticket, and returns that, or 0. For a stream, use connection_send(). */
uint64_t requests_send_binary(scrim_link *link, link_message message, scrim_status *status);
/* One whose answer is not kept. */
bool requests_send_sync(scrim_link *link);
void requests_take_answers(scrim_link *link, const json_t *answers);
void requests_fail_open(scrim_link *link);
size_t requests_open_count(const scrim_link *link);
void requests_finish(scrim_link *link);

/* reading.c: one effective component, as a new reference; null if the entity has none. */
json_t *reading_component(const scrim_link *link, const local_entity *subject, const char *name);
