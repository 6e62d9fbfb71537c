#include "net/outbox.h"

#include <stdatomic.h>
#include <unistd.h>

#include "base/shared.h"
#include "complaints.h"
#include "mailbox.h"
#include "net/pjlink.h"
#include "osc/packet.h"

enum { MOST_LANES = 256, MOST_DATAGRAMS_WAITING = 4096, MOST_COMMANDS_WAITING = 16 };
enum { PJLINK_TRIES = 3, PJLINK_TIMEOUT_MS = 4000 };

#define PJLINK_PAUSE_NS NS_PER_SECOND
#define IDLE_NS (60 * NS_PER_SECOND)
#define ADDRESS_GOOD_NS (60 * NS_PER_SECOND)
#define LOOKUP_PAUSE_NS (2 * NS_PER_SECOND)
#define PARTING_NS (500 * NS_PER_MS)

typedef struct lane lane;

/* A shared block, as is a lane: a thread that is stuck in a lookup outlives the show. */
struct outbox {
    monitor guard; /* of `log`, and of the lanes' `started` and `ended` */
    logger log;
    atomic_llong totals[2];
    ARRAY(lane *) lanes;
    complaints complaints;
};

struct lane {
    outbox *owner;
    const message *first; /* says where the lane leads */
    mailbox box;
    thread *worker;
    int64_t used_ns;
    atomic_int unfinished;
    atomic_bool stopping;
    bool started, ended;

    /* The worker's own. */
    net_address address;
    int64_t look_again_ns;
    int socket;
    bool failing;
};

static void report(lane *self, const char *what, const scrim_status *status)
{
    monitor_lock(&self->owner->guard);
    log_say(&self->owner->log, LOG_WARNING, "cannot send %s to %s port %d: %s", what, self->first->host,
            self->first->port, status->message);
    monitor_unlock(&self->owner->guard);
}

/* A name that can no longer be looked up keeps its last address. */
static bool find_address(lane *self, scrim_status *status)
{
    if (clock_now_ns() >= self->look_again_ns) {
        bool found = net_address_find(self->first->host, self->first->port, &self->address, status);
        self->look_again_ns = clock_now_ns() + (self->address.any.sa_family ? ADDRESS_GOOD_NS : LOOKUP_PAUSE_NS);
        if (found && self->socket >= 0) { /* it may be of another family now */
            close(self->socket);
            self->socket = -1;
        }
    } else if (!self->address.any.sa_family) {
        status_set(status, "cannot find \"%s\"", self->first->host);
    }
    return self->address.any.sa_family;
}

static bool send_bytes(lane *self, const void *bytes, size_t size, scrim_status *status)
{
    if (!find_address(self, status))
        return false;
    if (self->socket < 0) {
        self->socket = socket(self->address.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
        if (self->socket < 0)
            return status_errno(status, "no socket");
        setsockopt(self->socket, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    }
    return sendto(self->socket, bytes, size, 0, &self->address.any, net_address_size(&self->address)) >= 0 ||
           status_errno(status, "the system refuses");
}

static bool send_datagram(lane *self, const message *sent)
{
    scrim_status status;
    size_t size = sent->size;
    void *packet = sent->kind == MESSAGE_OSC ? osc_packet_write(sent, &size) : NULL;
    bool good = send_bytes(self, packet ? packet : sent->bytes, size, &status);
    if (!good && !self->failing)
        report(self, packet ? "OSC" : "UDP", &status);
    self->failing = !good;
    free(packet);
    return good;
}

static bool send_command(lane *self, const message *sent)
{
    scrim_status status;
    pjlink_result result = PJLINK_TRY_AGAIN;
    for (int tries = 0; result == PJLINK_TRY_AGAIN && tries < PJLINK_TRIES; tries++) {
        if (tries && self->stopping)
            break;
        clock_sleep(tries * PJLINK_PAUSE_NS);
        if (find_address(self, &status))
            result = pjlink_send(&self->address, sent->address, sent->password, PJLINK_TIMEOUT_MS, &status);
    }
    if (result != PJLINK_DONE) {
        char *what = text_format("PJLink's \"%s\"", sent->address);
        report(self, what, &status);
        free(what);
    }
    return result == PJLINK_DONE;
}

static void announce(lane *self, bool *flag)
{
    monitor_lock(&self->owner->guard);
    *flag = true;
    monitor_wake_all(&self->owner->guard);
    monitor_unlock(&self->owner->guard);
}

static void work(void *context)
{
    lane *self = context;
    announce(self, &self->started);
    message_list batch = {0};
    for (bool last = false; !last;) {
        last = self->stopping;
        mailbox_collect(&self->box, &batch);
        ARRAY_EACH (each, batch) {
            outbox_count(self->owner, ((*each)->kind == MESSAGE_PJLINK ? send_command : send_datagram)(self, *each));
            self->unfinished--;
        }
        if (!self->stopping)
            mailbox_wait(&self->box, -1);
    }
    message_list_finish(&batch);
    announce(self, &self->ended);
    shared_release(self);
}

static void finish_lane(void *block)
{
    lane *self = block;
    if (self->socket >= 0)
        close(self->socket);
    mailbox_finish(&self->box);
    shared_release(self->first);
    shared_release(self->owner);
}

static lane *lane_for(outbox *self, const message *sent)
{
    bool to_projector = sent->kind == MESSAGE_PJLINK;
    ARRAY_EACH (each, self->lanes) {
        const message *first = (*each)->first;
        if ((first->kind == MESSAGE_PJLINK) == to_projector && first->port == sent->port &&
            text_equal(first->host, sent->host))
            return *each;
    }
    if (self->lanes.count == MOST_LANES)
        return NULL;
    lane *made = shared_create(sizeof *made, finish_lane);
    made->owner = shared_retain(self);
    made->first = shared_retain(sent);
    made->socket = -1;
    if (!mailbox_init(&made->box, to_projector ? MOST_COMMANDS_WAITING : MOST_DATAGRAMS_WAITING)) {
        shared_release(made);
        return NULL;
    }
    made->worker = thread_start("scrim-send", THREAD_NORMAL, work, shared_retain(made));
    ARRAY_PUSH(self->lanes, made);
    return made;
}

void outbox_post(outbox *self, const message *sent)
{
    lane *way = lane_for(self, sent);
    if (way && mailbox_post(&way->box, sent)) {
        way->unfinished++;
        way->used_ns = clock_now_ns();
        return;
    }
    outbox_count(self, false);
    complain(&self->complaints, "cannot send to %.120s port %d: too much is waiting", sent->host, sent->port);
}

static void stop(lane *self)
{
    self->stopping = true;
    mailbox_ring(&self->box);
}

static void part_with(lane *self, int64_t deadline_ns)
{
    monitor *guard = &self->owner->guard;
    monitor_lock(guard);
    while (!self->started)
        monitor_wait(guard);
    while (!self->ended && monitor_wait_until(guard, deadline_ns))
        continue;
    bool ended = self->ended;
    monitor_unlock(guard);
    (ended ? thread_join : thread_abandon)(self->worker);
    shared_release(self);
}

void outbox_tidy(outbox *self)
{
    for (size_t i = self->lanes.count; i--;) {
        lane *each = self->lanes.items[i];
        if (!each->unfinished && clock_now_ns() > each->used_ns + IDLE_NS) {
            ARRAY_SWAP_REMOVE(self->lanes, i);
            stop(each);
            part_with(each, 0);
        }
    }
}

static void finish_outbox(void *block)
{
    monitor_finish(&((outbox *)block)->guard);
}

outbox *outbox_create(logger log)
{
    outbox *self = shared_create(sizeof *self, finish_outbox);
    monitor_init(&self->guard);
    self->log = self->complaints.log = log;
    return self;
}

void outbox_destroy(outbox *self)
{
    int64_t deadline_ns = clock_now_ns() + PARTING_NS;
    ARRAY_EACH (each, self->lanes)
        stop(*each);
    ARRAY_EACH (each, self->lanes)
        part_with(*each, deadline_ns);
    ARRAY_FREE(self->lanes);
    monitor_lock(&self->guard);
    self->log = (logger){0};
    monitor_unlock(&self->guard);
    shared_release(self);
}

void outbox_count(outbox *self, bool delivered)
{
    self->totals[delivered]++;
}

int64_t outbox_total(const outbox *self, bool delivered)
{
    return self->totals[delivered];
}
