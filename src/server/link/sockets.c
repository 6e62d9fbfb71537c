#include "link/sockets.h"

#include <civetweb.h>
#include <stdatomic.h>
#include <string.h>

#include "base/process.h"
#include "base/shared.h"
#include "base/thread.h"
#include "link/frames.h"
#include "link/session.h"

enum { SMALL_MESSAGE_BYTES = 4096, WRITE_BYTES = 1 << 20 };

static const int64_t heartbeat_ns = NS_PER_SECOND / 4;

typedef struct link_socket {
    link_sockets *owner;
    struct mg_connection *connection;
    link_session session;
    frame_reader heard;
    thread *writing;
    atomic_bool broken; /* nothing more is written or obeyed */
} link_socket;

struct link_sockets {
    link_venue venue;
    monitor guard;
    int open;
    atomic_bool listening;
};

/* CivetWeb gives up on a write after its request timeout, so a large one goes in parts. */
static bool write_bytes(link_socket *self, const unsigned char *bytes, size_t size)
{
    for (size_t part; size && !self->broken; bytes += part, size -= part) {
        part = MIN(size, WRITE_BYTES);
        if (mg_write(self->connection, bytes, part) != (int)part)
            self->broken = true;
    }
    return !self->broken;
}

static void write_message(link_socket *self, link_message given)
{
    unsigned char start[LINK_LONGEST_PREFIX + SMALL_MESSAGE_BYTES];
    size_t size = link_message_prefix(&given, false, start), first = MIN(given.size, SMALL_MESSAGE_BYTES);
    if (first)
        memcpy(start + size, given.data, first);
    mg_lock_connection(self->connection);
    if (write_bytes(self, start, size + first) && first < given.size)
        write_bytes(self, given.data + first, given.size - first);
    mg_unlock_connection(self->connection);
    shared_release(given.owner);
}

static void write_close(link_socket *self)
{
    if (!atomic_exchange(&self->broken, true))
        mg_websocket_write(self->connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "\x03\xE8", 2);
}

static void write_news(void *context)
{
    link_socket *self = context;
    link_queue out = {0};
    while (!self->broken && self->owner->listening &&
           hub_take(self->session.peer, clock_now_ns() + heartbeat_ns, &out)) {
        if (link_queue_is_empty(&out))
            write_message(self, (link_message){LINK_PONG});
        for (link_message each; link_queue_pop(&out, &each);)
            write_message(self, each);
    }
    link_queue_finish(&out);
    hub_end(self->session.peer);
    write_close(self);
}

static void turn_away(link_socket *self, const char *reason)
{
    log_say(&self->owner->venue.desc->log, LOG_WARNING, "a peer is turned away from the link: %s", reason);
    json_t *refusal = json_pack("{s:o}", "refused", doc_json_message(reason));
    text_buffer text = {0};
    link_json_write(&text, refusal);
    json_decref(refusal);
    write_message(self, link_message_of_text(&text));
    write_close(self);
}

static bool obey_message(link_socket *self, scrim_status *status)
{
    const frame_reader *heard = &self->heard;
    if (heard->is_text)
        return session_hear_text(&self->session, (const char *)heard->message, heard->size, status);
    link_message binary;
    return link_message_parse(heard->message, heard->size, &binary, status) &&
           session_hear_binary(&self->session, &binary, status);
}

/* The next message is not read until the last is obeyed, which is what holds back a peer that sends too fast. */
static void obey(void *context)
{
    link_socket *self = context;
    if (!frames_begin(&self->heard, self->connection, &self->broken, &self->owner->listening))
        return;
    scrim_status status;
    while (frames_read_message(&self->heard, &status) && obey_message(self, &status))
        if (self->session.peer && !self->writing)
            self->writing = thread_start("scrim-link-out", THREAD_NORMAL, write_news, self);
    if (status.code)
        turn_away(self, status.message);
    if (self->session.peer)
        hub_end(self->session.peer);
    write_close(self);
    thread_join(self->writing);
    session_end(&self->session);
    frames_end(&self->heard);
}

/* CivetWeb is left only what comes after the end, and closes the connection on it. */
/* NOLINTNEXTLINE(readability-non-const-parameter): CivetWeb's signature */
static int refuse_frame(struct mg_connection *connection, int bits, char *data, size_t size, void *context)
{
    (void)connection, (void)bits, (void)data, (void)size, (void)context;
    return 0;
}

static bool has_room(const link_sockets *self)
{
    return self->listening && self->open < HUB_MOST_PEERS;
}

/* CivetWeb's stacks are too small for JSON, so its thread only waits. */
static void serve_socket(struct mg_connection *connection, void *context)
{
    link_sockets *owner = context;
    link_socket self = {owner, connection, {&owner->venue}};
    monitor_lock(&owner->guard);
    const bool room = has_room(owner);
    owner->open += room;
    monitor_unlock(&owner->guard);
    if (room)
        thread_join(thread_start("scrim-link", THREAD_NORMAL, obey, &self));
    else
        write_close(&self);
    monitor_lock(&owner->guard);
    owner->open -= room;
    monitor_wake_all(&owner->guard);
    monitor_unlock(&owner->guard);
}

link_sockets *link_sockets_create(engine *running, const server_desc *desc)
{
    link_sockets *self = NEW(link_sockets);
    self->venue = (link_venue){running, desc};
    unsigned long long run = (unsigned long long)clock_now_ns();
    process_random(&run, sizeof run, NULL);
    snprintf(self->venue.run, sizeof self->venue.run, "%016llx", run);
    monitor_init(&self->guard);
    return self;
}

void link_sockets_listen(link_sockets *self, struct mg_context *context)
{
    mg_set_websocket_handler(context, LINK_PATH, NULL, serve_socket, refuse_frame, NULL, self);
    self->listening = true;
}

static bool header_has(const exchange *asked, const char *name, const char *word)
{
    const char *value = mg_get_header(asked->connection, name);
    return value && strcasestr(value, word);
}

bool link_sockets_admit(link_sockets *self, const exchange *asked)
{
    monitor_lock(&self->guard);
    bool room = has_room(self), listening = self->listening;
    monitor_unlock(&self->guard);
    bool upgrade = text_equal(mg_get_request_info(asked->connection)->request_method, "GET") &&
                   header_has(asked, "Upgrade", "websocket") && header_has(asked, "Connection", "upgrade");
    if (!upgrade)
        exchange_refuse(asked, 400, LINK_PATH " is a WebSocket");
    else if (!listening)
        exchange_refuse(asked, 503, "this server is starting or stopping");
    else if (!room)
        exchange_refuse(asked, 503, "this server has %d peers already", HUB_MOST_PEERS);
    return upgrade && room;
}

static void destroy_mirror(project *edited, void *context)
{
    (void)edited;
    const link_venue *venue = context;
    stock_destroy(venue->blobs);
    hub_destroy(venue->mirror);
}

/* Once CivetWeb is stopping it writes nothing, so peers are told first. */
void link_sockets_close(link_sockets *self)
{
    self->listening = false;
    int64_t deadline_ns = clock_now_ns() + 2 * heartbeat_ns;
    monitor_lock(&self->guard);
    while (self->open && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    monitor_unlock(&self->guard);
}

void link_sockets_destroy(link_sockets *self)
{
    if (self->venue.mirror)
        engine_edit(self->venue.running, destroy_mirror, &self->venue);
    monitor_finish(&self->guard);
    free(self);
}
