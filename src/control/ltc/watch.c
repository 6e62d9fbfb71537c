#include "ltc/watch.h"

#include "base/text.h"
#include "devices.h"
#include "ltc/input.h"
#include "wants.h"

#define RETRY_NS (2 * NS_PER_SECOND)
/* Readings carry their own times, so a little delay here costs no accuracy. */
#define DRAIN_PERIOD_NS (10 * NS_PER_MS)

typedef struct feed {
    char *device;
    int channel;
    ltc_input *input; /* null while it cannot be opened */
    int64_t retry_ns;
    bool reported;
} feed;

struct ltc_watch {
    gate *into;
    mailbox *heard;
    thread *running;
    monitor guard;
    bool stopping;

    /* The thread's own. */
    wants wanted;
    ARRAY(feed) feeds;
};

static void close_input(feed *self)
{
    if (!self->input)
        return;
    devices_lock();
    ltc_input_close(self->input);
    devices_unlock();
    self->input = NULL;
}

static void open_input(ltc_watch *self, feed *sought)
{
    const logger *log = &self->into->complaints.log;
    scrim_status status;
    devices_lock();
    sought->input = ltc_input_open(sought->device, sought->channel, &self->into->tallies[PROTOCOL_LTC], &status);
    devices_unlock();
    if (sought->input)
        log_say(log, LOG_INFO, "ltc: using the input \"%s\" for channel %d", ltc_input_name(sought->input),
                sought->channel);
    else if (!sought->reported)
        log_say(log, LOG_WARNING, "ltc: waiting, as %s", status.message);
    sought->reported = !sought->input;
    sought->retry_ns = clock_now_ns() + RETRY_NS;
}

static bool is_wish(const feed *self, const ltc_wish *wish)
{
    return self->channel == wish->channel && text_equal(self->device, wish->device);
}

static void follow_wishes(ltc_watch *self)
{
    for (size_t i = self->feeds.count; i--;) {
        feed *each = &self->feeds.items[i];
        bool wanted = false;
        ARRAY_EACH (wish, self->wanted.ltc_inputs)
            wanted |= is_wish(each, wish);
        if (!wanted) {
            close_input(each);
            free(each->device);
            ARRAY_SWAP_REMOVE(self->feeds, i);
        }
    }
    ARRAY_EACH (wish, self->wanted.ltc_inputs) {
        bool known = false;
        ARRAY_EACH (each, self->feeds)
            known |= is_wish(each, wish);
        if (!known)
            ARRAY_PUSH(self->feeds, (feed){text_copy(wish->device), wish->channel});
    }
}

static void tend(ltc_watch *self, feed *each)
{
    if (!each->input && clock_now_ns() >= each->retry_ns)
        open_input(self, each);
    if (each->input && !ltc_input_drain(each->input, self->heard)) {
        log_say(&self->into->complaints.log, LOG_WARNING, "ltc: the input \"%s\" has gone",
                ltc_input_name(each->input));
        close_input(each);
        each->reported = true;
    }
}

/* False if it is to stop. */
static bool rest(ltc_watch *self, int64_t duration_ns)
{
    monitor_lock(&self->guard);
    if (!self->stopping)
        monitor_wait_until(&self->guard, clock_now_ns() + duration_ns);
    bool stopping = self->stopping;
    monitor_unlock(&self->guard);
    return !stopping;
}

static void work(void *context)
{
    ltc_watch *self = context;
    do {
        wants_update(&self->wanted, &self->into->show);
        follow_wishes(self);
        ARRAY_EACH (each, self->feeds)
            tend(self, each);
    } while (rest(self, self->feeds.count ? DRAIN_PERIOD_NS : WANTS_PERIOD_MS * NS_PER_MS));
    wants_finish(&self->wanted);
    follow_wishes(self);
    ARRAY_FREE(self->feeds);
}

ltc_watch *ltc_watch_start(gate *into, mailbox *heard)
{
    ltc_watch *self = NEW(ltc_watch);
    *self = (ltc_watch){into, heard};
    monitor_init(&self->guard);
    self->running = thread_start("scrim-ltc", THREAD_NORMAL, work, self);
    return self;
}

void ltc_watch_stop(ltc_watch *self)
{
    if (!self)
        return;
    thread_close(self->running, &self->guard, &self->stopping);
    monitor_finish(&self->guard);
    free(self);
}
