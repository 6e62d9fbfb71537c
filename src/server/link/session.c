#include "link/session.h"

#include <string.h>

#include "engine/simulator.h"

enum { LONGEST_NAME = 100 };

typedef struct joining {
    link_session *session;
    const char *author;
} joining;

static void join(project *edited, void *context)
{
    const joining *asked = context;
    link_venue *venue = asked->session->venue;
    if (!venue->mirror) {
        venue->mirror = hub_create(project_document(edited));
        venue->blobs = stock_create(edited, venue->mirror);
        venue->folder = doc_folder(project_document(edited));
    }
    asked->session->peer = hub_join(venue->mirror, asked->author, venue->run);
    if (asked->session->peer)
        stock_join(venue->blobs, asked->session->peer);
}

static bool hear_hello(link_session *self, const json_t *hello, scrim_status *status)
{
    const json_t *version = json_object_get(hello, "hello"), *name = json_object_get(hello, "name");
    const char *peer = json_string_value(json_object_get(hello, "peer"));
    if (!json_is_integer(version))
        return status_fail(status, "the first message must be {\"hello\": %d, \"peer\": TEXT}", LINK_VERSION);
    if (json_integer_value(version) != LINK_VERSION)
        return status_fail(status, "this server speaks version %d of the link, and the peer version %lld", LINK_VERSION,
                           json_integer_value(version));
    if (!peer || !*peer || strlen(peer) > LONGEST_NAME || json_string_length(name) > LONGEST_NAME)
        return status_fail(status, "a hello needs a \"peer\"; it and \"name\" have at most %d bytes", LONGEST_NAME);
    char *author = text_format("link:%s", peer);
    engine_edit(self->venue->running, join, &(joining){self, author});
    free(author);
    if (!self->peer)
        return status_fail(status, "this server has %d peers already", HUB_MOST_PEERS);
    snprintf(self->streamer, sizeof self->streamer, "%p", (void *)self);
    self->name = json_string_length(name) ? doc_json_text(name, 0) : text_copy("a peer");
    log_say(&self->venue->desc->log, LOG_INFO, "%s has joined the link", self->name);
    return true;
}

void session_answer(link_request *asked, json_t *reply)
{
    json_t *answer = json_pack("{s:I}", "ticket", (json_int_t)asked->ticket), *texts = json_array();
    ARRAY_EACH (each, asked->warnings.list)
        json_array_append_new(texts, doc_json_message(each->text));
    if (json_array_size(texts))
        json_object_set(reply, "warnings", texts);
    if (json_object_size(asked->made))
        json_object_set(answer, "made", asked->made);
    if (reply) {
        json_object_set_new(answer, "reply", reply);
    } else {
        json_object_set_new(answer, "error", doc_json_message(asked->status.message));
        json_object_set_new(answer, "code", json_integer(asked->status.code));
    }
    text_buffer text = {0};
    link_json_write(&text, answer);
    hub_answer(asked->session->peer, text.data);
    problems_log(&asked->warnings, &asked->session->venue->desc->log);
    problems_finish(&asked->warnings);
    json_decref(asked->made);
    json_decref(texts);
    json_decref(answer);
    free(text.data);
}

static bool read_request(json_t *heard, link_request *asked)
{
    json_error_t error;
    int transient = 0;
    if (json_unpack_ex(heard, &error, 0, "{s:s, s?o, s?o, s?s, s?b}", "do", &asked->name, "with", &asked->arguments,
                       "expect", &asked->expected, "group", &asked->how.group, "transient", &transient) != 0)
        return status_fail(&asked->status, "a request is malformed: %s", error.text);
    asked->how.transient = transient;
    return ((!asked->arguments || json_is_object(asked->arguments)) &&
            (!asked->expected || json_is_object(asked->expected))) ||
           status_fail(&asked->status, "a request's \"with\" and \"expect\" must be objects");
}

static bool hear_request(link_session *self, json_t *heard, scrim_status *status)
{
    json_int_t ticket = json_integer_value(json_object_get(heard, "ticket"));
    if (json_is_true(json_object_get(heard, "resend"))) {
        hub_resend(self->peer);
        return true;
    }
    if (ticket <= 0)
        return status_fail(status, "a request must be an object with a \"ticket\" above 0");
    link_request asked = {self, (uint64_t)ticket, .how.author = hub_author(self->peer)};
    hub_hold(self->peer);
    session_answer(&asked, read_request(heard, &asked) ? request_obey(&asked) : NULL);
    return true;
}

bool session_hear_text(link_session *self, const char *text, size_t size, scrim_status *status)
{
    json_t *heard = doc_json_parse(text, size, "a message", status);
    bool good = heard && (self->peer ? hear_request(self, heard, status) : hear_hello(self, heard, status));
    json_decref(heard);
    return good;
}

typedef struct streaming {
    hub_peer *peer;
    const link_message *heard;
} streaming;

static void stream_transforms(project *edited, void *context)
{
    (void)edited;
    const streaming *given = context;
    _Static_assert(offsetof(transform, parent) >= sizeof(scrim_link_transform) &&
                       offsetof(transform, scale) == offsetof(scrim_link_transform, scale),
                   "a streamed transform is the start of the component");
    hub_stream(given->peer, COMPONENT(transform), given->heard->data, given->heard->size / sizeof(link_pose));
}

static bool hear_transforms(link_session *self, const link_message *heard, scrim_status *status)
{
    if (heard->size % sizeof(link_pose))
        return status_fail(status, "each streamed transform has %zu bytes", sizeof(link_pose));
    for (size_t at = 0; at < heard->size; at += sizeof(link_pose)) {
        link_pose each;
        memcpy(&each, heard->data + at, sizeof each);
        if (!link_transform_is_finite(&each.transform))
            return status_fail(status, "a streamed transform has a number that is not finite");
    }
    engine_edit(self->venue->running, stream_transforms, &(streaming){self->peer, heard});
    return true;
}

/* A message's bytes are borrowed. One with a ticket is answered: hub_hold(), and then session_answer(). */
bool session_hear_binary(link_session *self, const link_message *heard, scrim_status *status)
{
    if (!self->peer)
        return status_fail(status, "the first message must be a hello, as text");
    switch (heard->kind) {
    case LINK_TRANSFORMS:
        return hear_transforms(self, heard, status);
    case LINK_PIXELS:
    case LINK_MESH:
    case LINK_RECEIPT:
    case LINK_WANT_PIXELS:
    case LINK_WANT_MESH:
    case LINK_VIEWPORT:
        return blobs_hear(self, heard, status);
    default:
        return status_fail(status, "there is no binary message of kind %d", heard->kind);
    }
}

typedef struct leaving {
    const link_session *session;
    bool for_good;
} leaving;

static void leave(project *edited, void *context)
{
    leaving *how = context;
    const link_session *self = how->session;
    stock_leave(self->venue->blobs, self->peer);
    pushing_drop(edited, self->streamer);
    how->for_good = hub_leave(self->peer);
}

void session_end(link_session *self)
{
    if (self->peer) {
        viewports_finish(&self->viewports);
        char *author = text_copy(hub_author(self->peer));
        leaving how = {self};
        engine_edit(self->venue->running, leave, &how);
        if (how.for_good)
            simulator_forget(engine_simulator(self->venue->running), author);
        free(author);
        log_say(&self->venue->desc->log, LOG_INFO, "%s has left the link", self->name);
    }
    free(self->name);
}
