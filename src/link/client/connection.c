#include "client/connection.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/process.h"
#include "base/shared.h"
#include "base/thread.h"
#include "client/socket.h"

enum { MOST_UNSENT_BYTES = 512 << 20, MOST_GONE_ROWS = 100000, LONGEST_NAME = 100 };

static const int64_t first_retry_ns = 20 * NS_PER_MS, longest_retry_ns = 500 * NS_PER_MS;

struct connection {
    socket_address address;
    char *token, *hello;
    thread *reading;
    atomic_bool closing;
    bell retry, unsent_news;

    monitor guard;
    int line; /* or -1 */
    bool writing, eventful;
    link_queue unsent;
    news arrived;
    connection_state state;
};

static void write_queue(void *context)
{
    connection *self = context;
    for (bool going = true; going;) {
        link_message next = {0};
        monitor_lock(&self->guard);
        int line = self->line;
        going = self->writing;
        bool any = going && link_queue_pop(&self->unsent, &next);
        monitor_unlock(&self->guard);
        if (any)
            going = socket_write(line, &next); /* if not, the reader finds out why */
        else if (going)
            bell_wait(&self->unsent_news);
        shared_release(next.owner);
    }
}

/* With the lock held. */
static void queue(connection *self, link_message message)
{
    if (link_queue_is_empty(&self->unsent))
        bell_ring(&self->unsent_news);
    link_queue_push(&self->unsent, message);
}

static void queue_text(connection *self, const char *text)
{
    queue(self, (link_message){LINK_TEXT, .data = (const unsigned char *)text, .size = strlen(text)});
}

static void unlock_with_event(connection *self)
{
    self->eventful = true;
    monitor_unlock(&self->guard);
    monitor_wake_all(&self->guard);
}

static void deliver_state(connection *self, news *batch)
{
    monitor_lock(&self->guard);
    if (batch->welcome) {
        self->state.visit++;
        self->state.connected = true;
    }
    size_t gone = self->arrived.gone_rows;
    news_merge(&self->arrived, batch);
    /* The whole show takes the place of all these deletions. */
    if (gone <= MOST_GONE_ROWS && self->arrived.gone_rows > MOST_GONE_ROWS)
        queue_text(self, "{\"resend\":true}");
    unlock_with_event(self);
}

/* `batch` keeps the transforms until their state message, and that until the blobs that it says will follow. */
static bool read_one(connection *self, int line, news *batch, scrim_status *status)
{
    link_message message;
    if (!socket_read(line, &message, status))
        return false;
    bool good = true;
    if (message.kind == LINK_TRANSFORMS) {
        news_add_poses(batch, message.data, message.size / sizeof(link_pose));
    } else if (message.kind == LINK_TEXT) {
        good = batch->follow > 0 ? socket_fail(status, "the server broke off a batch")
                                 : news_parse(batch, (const char *)message.data, message.size, status);
        if (good && batch->follow <= 0)
            deliver_state(self, batch);
    } else if (message.kind == LINK_PONG) {
        shared_retain(message.owner);
        monitor_lock(&self->guard);
        queue(self, message);
        monitor_unlock(&self->guard);
    } else if (batch->follow > 0) {
        shared_retain(message.owner);
        link_queue_push(&batch->binary, message);
        if (!--batch->follow)
            deliver_state(self, batch);
    } else {
        shared_retain(message.owner);
        monitor_lock(&self->guard);
        link_queue_push(&self->arrived.binary, message);
        unlock_with_event(self);
    }
    shared_release(message.owner);
    return good;
}

static void converse(connection *self, int line, scrim_status *status)
{
    monitor_lock(&self->guard);
    self->writing = true;
    queue_text(self, self->hello);
    monitor_unlock(&self->guard);
    thread *writer = thread_start("scrim-link-out", THREAD_NORMAL, write_queue, self);
    news batch = {0};
    while (read_one(self, line, &batch, status))
        continue;
    news_finish(&batch);
    shutdown(line, SHUT_RDWR);
    monitor_lock(&self->guard);
    self->writing = false;
    monitor_unlock(&self->guard);
    bell_ring(&self->unsent_news);
    thread_join(writer);
}

/* Returns whether the server welcomed it. */
static bool visit_server(connection *self)
{
    scrim_status status;
    int line = socket_connect(&self->address, &self->closing, &status);
    monitor_lock(&self->guard);
    self->line = line;
    monitor_unlock(&self->guard);
    if (line >= 0 && self->closing)
        socket_fail(&status, "the link is closed");
    else if (line >= 0 && socket_handshake(line, &self->address, self->token, &status))
        converse(self, line, &status);

    monitor_lock(&self->guard);
    bool welcomed = self->state.connected;
    if (line >= 0)
        close(line);
    self->line = -1;
    self->state.connected = false;
    self->state.error = status;
    link_queue_finish(&self->unsent);
    unlock_with_event(self);
    return welcomed;
}

static void stay_connected(void *context)
{
    connection *self = context;
    for (int64_t pause_ns = first_retry_ns / 2; !self->closing;) {
        pause_ns = visit_server(self) ? first_retry_ns : MIN(2 * pause_ns, longest_retry_ns);
        bell_wait_until(&self->retry, clock_now_ns() + pause_ns);
    }
}

static char *make_hello(const char *name, scrim_status *status)
{
    unsigned long long random[2];
    if (strlen(name) > LONGEST_NAME || !text_is_utf8(name, strlen(name))) {
        status_set(status, "a link's name must be UTF-8 of at most %d bytes", LONGEST_NAME);
        return NULL;
    }
    if (!process_random(random, sizeof random, status))
        return NULL;
    text_buffer hello = {0};
    text_add_format(&hello, "{\"hello\":%d,\"peer\":\"%016llx%016llx\",\"name\":", LINK_VERSION, random[0], random[1]);
    link_json_write_text(&hello, name, strlen(name));
    text_add(&hello, "}");
    return text_take(&hello);
}

connection *connection_open(const scrim_link_desc *desc, scrim_status *status)
{
    socket_address address;
    if (desc->token && strpbrk(desc->token, "\r\n")) {
        status_set(status, "a token cannot have a line break");
        return NULL;
    }
    char *hello = socket_address_parse(desc->address ? desc->address : "127.0.0.1", &address, status)
                      ? make_hello(desc->name ? desc->name : "", status)
                      : NULL;
    if (!hello)
        return NULL;
    connection *self = NEW(connection);
    *self = (connection){address, desc->token && *desc->token ? text_copy(desc->token) : NULL, hello, .line = -1};
    socket_fail(&self->state.error, "still connecting to %s", address.authority);
    monitor_init(&self->guard);
    bell_init(&self->retry);
    bell_init(&self->unsent_news);
    self->reading = thread_start("scrim-link", THREAD_NORMAL, stay_connected, self);
    return self;
}

void connection_close(connection *self)
{
    self->closing = true;
    monitor_lock(&self->guard);
    if (self->line >= 0)
        shutdown(self->line, SHUT_RDWR);
    monitor_unlock(&self->guard);
    bell_ring(&self->retry);
    thread_join(self->reading);
    news_finish(&self->arrived);
    bell_finish(&self->retry);
    bell_finish(&self->unsent_news);
    monitor_finish(&self->guard);
    free(self->token);
    free(self->hello);
    free(self);
}

void connection_take(connection *self, int64_t deadline_ns, news *arrived, connection_state *state)
{
    monitor_lock(&self->guard);
    while (!self->eventful && clock_now_ns() < deadline_ns)
        monitor_wait_until(&self->guard, deadline_ns);
    *arrived = self->arrived;
    *state = self->state;
    self->arrived = (news){0};
    self->eventful = false;
    monitor_unlock(&self->guard);
}

bool connection_send(connection *self, uint64_t visit, link_message message, scrim_status *status)
{
    size_t largest = message.kind == LINK_TEXT ? LINK_LARGEST_TEXT : LINK_LARGEST_MESSAGE - LINK_LONGEST_PREFIX;
    bool good = false;
    monitor_lock(&self->guard);
    if (message.size > largest)
        status_set(status, "this is over the link's limit of %zu MiB", (largest + LINK_LONGEST_PREFIX) >> 20);
    else if (!self->state.connected)
        socket_fail(status, "the link is not connected: %s", self->state.error.message);
    else if (self->state.visit != visit)
        socket_fail(status, "the link is not connected until it is next updated");
    else if (self->unsent.bytes > MOST_UNSENT_BYTES)
        socket_fail(status, "the server is %d MiB behind", MOST_UNSENT_BYTES >> 20);
    else
        good = true;
    if (good)
        queue(self, message);
    else
        shared_release(message.owner);
    monitor_unlock(&self->guard);
    return good;
}
