#include "exchange.h"

#include <civetweb.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_BODY_BYTES = 32 << 20, LONGEST_AUTHOR = 128 };

/* Null unless it is UTF-8 with no zero byte. */
static json_t *decoded(const char *text, size_t size, bool plus_is_space)
{
    char *plain = memory_zeroed(size + 1);
    int length = mg_url_decode(text, (int)size, plain, (int)size + 1, plus_is_space);
    json_t *result = length >= 0 && strlen(plain) == (size_t)length ? json_string(plain) : NULL;
    free(plain);
    return result;
}

static bool split_path(json_t *parts, const char *path)
{
    for (size_t size; *path; path += size + (path[size] != 0)) {
        size = strcspn(path, "/");
        if (json_array_append_new(parts, decoded(path, size, false)) != 0)
            return false;
    }
    return true;
}

static bool split_query(json_t *parameters, const char *query)
{
    bool good = true;
    for (size_t size; good && *query; query += size + (query[size] != 0)) {
        size = strcspn(query, "&");
        size_t name_size = strcspn(query, "=&"), value_at = MIN(name_size + 1, size);
        json_t *name = decoded(query, name_size, true);
        good = json_object_set_new(parameters, json_string_value(name),
                                   decoded(query + value_at, size - value_at, true)) == 0;
        json_decref(name);
    }
    return good;
}

bool exchange_begin(exchange *self)
{
    static const char prefix[] = "/api/";
    const struct mg_request_info *asked = mg_get_request_info(self->connection);
    const char *path = asked->local_uri_raw ? asked->local_uri_raw : "";
    self->path = json_array();
    self->query = json_object();
    self->body_unread = asked->content_length > 0 || mg_get_header(self->connection, "Transfer-Encoding");
    if (split_path(self->path, text_starts_with(path, prefix) ? path + strlen(prefix) : "") &&
        split_query(self->query, asked->query_string ? asked->query_string : ""))
        return true;
    exchange_refuse(self, 400, "the URL is not UTF-8");
    return false;
}

void exchange_finish(exchange *self)
{
    json_decref(self->path);
    json_decref(self->query);
}

/* False, after replying, if there is another. A GO with a mistyped `timeline` must not go to the show's. */
static bool has_only(const exchange *self, const char *const *parameters)
{
    const char *name;
    json_t *value;
    json_object_foreach (self->query, name, value) {
        text_guess guess = {.wanted = name};
        for (const char *const *each = parameters; *each; each++)
            text_guess_offer(&guess, *each);
        if (*name && !text_equal(guess.best, name)) {
            exchange_refuse(self, 400, "this route takes no ?%s; the nearest is ?%s", name, guess.best);
            return false;
        }
    }
    return true;
}

void exchange_dispatch(exchange *self, const api_route *routes, size_t count)
{
    const char *method = mg_get_request_info(self->connection)->request_method;
    const char *name = exchange_part(self, 0), *allowed = NULL;
    for (const api_route *each = routes; each < routes + count; each++) {
        if (!text_equal(each->name, name) || each->parts != json_array_size(self->path))
            continue;
        if (text_equal(each->method, method)) {
            if (!each->parameters || has_only(self, each->parameters))
                each->answer(self);
            return;
        }
        allowed = each->method;
    }
    if (allowed)
        exchange_refuse(self, 405, "this route does not take %s; try %s", method, allowed);
    else
        exchange_refuse(self, 404, "there is no such route; GET /api/status is one");
}

char *exchange_encode(const char *text)
{
    const size_t room = 3 * strlen(text) + 1;
    char *encoded = memory_zeroed(room);
    mg_url_encode(text, encoded, room);
    return encoded;
}

const char *exchange_part(const exchange *self, size_t index)
{
    return json_string_value(json_array_get(self->path, index));
}

const char *exchange_parameter(const exchange *self, const char *name)
{
    return json_string_value(json_object_get(self->query, name));
}

void exchange_invite_body(const exchange *self)
{
    const char *expect = mg_get_header(self->connection, "Expect");
    if (expect && strcasecmp(expect, "100-continue") == 0)
        mg_printf(self->connection, "HTTP/1.1 100 Continue\r\n\r\n");
}

bool exchange_author(const exchange *self, const char **author, scrim_status *status)
{
    *author = exchange_parameter(self, "author");
    return !*author || strlen(*author) <= LONGEST_AUTHOR ||
           status_fail(status, "an author's name can have at most %d bytes", LONGEST_AUTHOR);
}

static bool read_body(exchange *self, text_buffer *body)
{
    if (mg_get_request_info(self->connection)->content_length > LARGEST_BODY_BYTES)
        return false;
    exchange_invite_body(self);
    char chunk[16384];
    for (int got; self->body_unread && (got = mg_read(self->connection, chunk, sizeof chunk)) > 0;) {
        text_add_bytes(body, chunk, (size_t)got);
        if (body->size > LARGEST_BODY_BYTES)
            return false;
    }
    self->body_unread = false;
    return true;
}

json_t *exchange_read_json(exchange *self)
{
    text_buffer body = {0};
    scrim_status status;
    json_t *json = NULL;
    if (!read_body(self, &body))
        exchange_refuse(self, 413, "a request can have at most %d MiB", LARGEST_BODY_BYTES >> 20);
    else if (!(json = doc_json_parse(body.data, body.size, "the request", &status)))
        exchange_fail(self, &status);
    free(body.data);
    return json;
}

/* A client that is still sending would lose the reply if the connection closed under it. */
static void discard_body(const exchange *self)
{
    if (mg_get_header(self->connection, "Expect"))
        return;
    char chunk[16384];
    for (size_t total = 0; total <= 4 * (size_t)LARGEST_BODY_BYTES; total += sizeof chunk)
        if (mg_read(self->connection, chunk, sizeof chunk) <= 0)
            return;
}

void exchange_reply_with(const exchange *self, int code, const char *type, const char *headers, const void *body,
                         size_t size)
{
    mg_printf(self->connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s"
              "X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\n%s%s\r\n",
              code, mg_get_response_code_text(self->connection, code), type, size, headers,
              code == 401 ? "WWW-Authenticate: Bearer\r\n" : "", self->body_unread ? "Connection: close\r\n" : "");
    mg_write(self->connection, body, size);
    if (self->body_unread) {
        discard_body(self);
        mg_disable_connection_keep_alive(self->connection);
    }
}

void exchange_reply(const exchange *self, int code, const char *type, const void *body, size_t size)
{
    exchange_reply_with(self, code, type, "Cache-Control: no-store\r\n", body, size);
}

void exchange_reply_json(const exchange *self, int code, json_t *body, int open_levels)
{
    text_buffer text = {0};
    doc_json_write(&text, body, open_levels, 0);
    text_add(&text, "\n");
    json_decref(body);
    exchange_reply(self, code, "application/json", text.data, text.size);
    free(text.data);
}

void exchange_refuse(const exchange *self, int code, const char *format, ...)
{
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&text, format, arguments);
    va_end(arguments);
    exchange_reply_json(self, code, json_pack("{s:o}", "error", doc_json_message(text.data)), 0);
    free(text.data);
}

void exchange_fail(const exchange *self, const scrim_status *status)
{
    exchange_refuse(self, status->code == SCRIM_BAD_INPUT ? 400 : 507, "%s", status->message);
}
