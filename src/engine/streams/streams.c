#include "engine/streams.h"

#include <stdatomic.h>

#include "base/shared.h"
#include "base/thread.h"
#include "show/output.h"
#include "streams/roster.h"

static const int64_t look_ns = 50 * NS_PER_MS;

struct streams {
    logger log;
    engine *running;
    thread *steward; /* follows the edits */
    bell wake;
    atomic_bool closing;
    _Atomic(const roster *) fresh; /* on its way to the show thread */

    monitor guard; /* against the steward replacing it */
    const roster *latest;

    /* The show thread's. */
    const roster *used;
    int64_t ticks;
};

streams *streams_create(logger log)
{
    streams *self = NEW(streams);
    self->log = log;
    self->latest = roster_follow(NULL, NULL, log);
    self->used = shared_retain(self->latest);
    bell_init(&self->wake);
    monitor_init(&self->guard);
    return self;
}

static void follow(streams *self, const scrim_world *world)
{
    const roster *old = self->latest, *made = roster_follow(old, world, self->log);
    shared_release(atomic_exchange(&self->fresh, shared_retain(made)));
    monitor_lock(&self->guard);
    self->latest = made;
    monitor_unlock(&self->guard);
    shared_release(old);
}

static void follow_edits(void *context)
{
    streams *self = context;
    const scrim_world *followed = NULL;
    for (; !self->closing; bell_wait_until(&self->wake, clock_now_ns() + look_ns)) {
        const scrim_world *world = engine_snapshot(self->running);
        if (world != followed)
            follow(self, world);
        shared_release(followed);
        followed = world;
    }
    follow(self, NULL);
    shared_release(followed);
}

/* Inputs move on here, so that every screen has the same frame of each. */
static void ticked(void *context, const show_run *run, int64_t due_ns)
{
    (void)due_ns;
    streams *self = context;
    const roster *fresh = atomic_exchange(&self->fresh, NULL);
    if (fresh) {
        shared_release(self->used);
        self->used = fresh;
    }
    ARRAY_EACH (each, self->used->inputs)
        if (each == self->used->inputs.items + each->leader)
            receiver_advance(each->receiving, clock_now_ns());
    self->ticks++;
    if (self->used->sound)
        programme_post(self->used->sound, run, self->ticks);
}

/* The roster may be of another snapshot than the tick, in which the output's pixels stay on the GPU. */
static bool agrees_with(const roster_stream *listed, const show_run *run)
{
    const output *out = GET(show_run_world(run), listed->entity, output);
    return out && out->kind == OUTPUT_STREAM && rational_equal(listed->desc.fps, show_run_scene(run)->fps);
}

static void drawn(void *context, const show_run *run, const view_picture *views, size_t count, bool stale)
{
    (void)stale;
    const streams *self = context;
    /* An output that has just stopped being a stream is still on the roster, but is no longer read back. */
    ARRAY_EACH (each, self->used->streams)
        for (size_t i = 0; i < count; i++)
            if (views[i].view.bits == each->entity.bits && !views[i].in_place && agrees_with(each, run))
                sender_offer(each->sending, views[i].shown, self->ticks);
}

static input_frame newest(void *context, scrim_entity subject)
{
    const streams *self = context;
    ARRAY_EACH (each, self->used->inputs)
        if (each->entity.bits == subject.bits)
            return receiver_frame(each->receiving, each->timeout_ns);
    return (input_frame){0};
}

input_supply streams_input_supply(streams *self)
{
    return (input_supply){newest, self};
}

void streams_start(streams *self, engine *running)
{
    self->running = running;
    engine_listen(running, (engine_listener){.ticked = ticked, .drawn = drawn, .context = self});
    self->steward = thread_start("scrim-streams", THREAD_NORMAL, follow_edits, self);
}

void streams_destroy(streams *self)
{
    self->closing = true;
    bell_ring(&self->wake);
    thread_join(self->steward);
    shared_release(self->fresh);
    shared_release(self->latest);
    shared_release(self->used);
    bell_finish(&self->wake);
    monitor_finish(&self->guard);
    free(self);
}

static json_t *status_of(lifeline *line, const stream_address *address, int64_t timeout_ns)
{
    static const char *const names[] = {
        [LIFELINE_WAITING] = "waiting", [LIFELINE_LIVE] = "live", [LIFELINE_FAILED] = "failed"};
    lifeline_report report = lifeline_read(line);
    bool frozen = report.state == LIFELINE_LIVE && clock_now_ns() - report.frame_ns > timeout_ns;
    return json_pack("{s:s, s:s, s:s?, s:o?, s:I, s:I, s:I}", "address", address->shown, "state",
                     frozen ? "stalled" : names[report.state], "error",
                     report.state == LIFELINE_FAILED ? report.cause.message : NULL, "resolution",
                     report.frames ? json_pack("[i, i]", report.size[0], report.size[1]) : NULL, "frames",
                     (json_int_t)report.frames, "skipped", (json_int_t)report.skipped, "connections",
                     (json_int_t)report.connections);
}

void streams_add_status(streams *self, json_t *status)
{
    monitor_lock(&self->guard);
    const roster *now = shared_retain(self->latest);
    monitor_unlock(&self->guard);
    json_t *sent = json_object(), *received = json_object();
    ARRAY_EACH (each, now->streams) {
        int64_t tick_ns = (int64_t)(NS_PER_SECOND / rational_to_double(each->desc.fps));
        json_object_set_new(sent, each->id,
                            status_of(sender_lifeline(each->sending), &each->desc.address, NS_PER_SECOND + tick_ns));
    }
    ARRAY_EACH (each, now->inputs)
        json_object_set_new(received, each->id,
                            status_of(receiver_lifeline(each->receiving), &each->desc.address, each->timeout_ns));
    json_object_set_new(status, "streams", sent);
    json_object_set_new(status, "inputs", received);
    shared_release(now);
}
