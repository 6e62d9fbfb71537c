/* One request and its reply. */
#pragma once

#include "server/server.h"

struct mg_connection;

typedef struct exchange {
    struct mg_connection *connection;
    engine *running;
    const server_desc *desc;
    struct inspector *files;
    json_t *path;     /* its parts after /api/, decoded */
    json_t *query;    /* its parameters, decoded; one with no value is "" */
    bool body_unread; /* so the connection cannot serve another request */
} exchange;

typedef struct api_route {
    const char *method, *name;
    size_t parts; /* of its path, with the name */
    void (*answer)(exchange *asked);
    const char *const *parameters; /* all that its query may have; null if it may have any */
} api_route;

/* Splits and decodes the URL. False, after replying, if it is not UTF-8. */
bool exchange_begin(exchange *self);
void exchange_finish(exchange *self);

/* Has the route that fits answer, or refuses. */
void exchange_dispatch(exchange *self, const api_route *routes, size_t count);
/* Percent-encodes text for a URL. To free(). */
char *exchange_encode(const char *text);

/* These give null for one that is missing. */
const char *exchange_part(const exchange *self, size_t index);
const char *exchange_parameter(const exchange *self, const char *name);
/* Before reading a body: tells a client that is waiting for leave to send it. */
void exchange_invite_body(const exchange *self);
bool exchange_author(const exchange *self, const char **author, scrim_status *status);
/* Null, after replying, if it is too large or not JSON. */
json_t *exchange_read_json(exchange *self);

void exchange_reply(const exchange *self, int code, const char *type, const void *body, size_t size);
/* With `headers`, each ended by CRLF, in place of the one that forbids caching. */
void exchange_reply_with(const exchange *self, int code, const char *type, const char *headers, const void *body,
                         size_t size);
/* Takes over the reference. */
void exchange_reply_json(const exchange *self, int code, json_t *body, int open_levels);
PRINTF_LIKE(3) void exchange_refuse(const exchange *self, int code, const char *format, ...);
/* 400 for bad input, and 507 where the disk has failed. */
void exchange_fail(const exchange *self, const scrim_status *status);
