#include "link/viewports.h"

#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "engine/watch.h"
#include "link/viewport_frames.h"
#include "rules/pixels.h"
#include "show/compose.h"

enum { MOST_FRAMES_UNSENT = 2 };

static const int64_t unsent_pause_ns = 4 * NS_PER_MS, failure_pause_ns = 100 * NS_PER_MS;

/* What a peer has asked of a viewport. */
typedef struct viewport_wish {
    int64_t turn; /* counts its wishes */
    uint64_t number;
    blob_head head;
    const char *id; /* shared; null once it is closed */
} viewport_wish;

/* Its thread may be slow to get a core, so the peer's own never waits for it: that only leaves a new wish. */
typedef struct served_viewport {
    engine *running;
    hub_peer *peer;
    thread *working;
    monitor guard; /* of these two, and held to send */
    viewport_wish newest;
    bool ending;

    /* The thread's own. */
    viewport_wish wish;
    view_watch *watch;
    scrim_entity view;    /* which it follows through a rename */
    int size[2];          /* that the peer has a frame of, or zeros */
    int64_t pixels_drawn; /* the view's own, for which there was the memory */
    viewport_frames frames;
    scrim_status told; /* the failure that the peer last heard of */
} served_viewport;

static link_message failure_message(uint64_t number, const char *reason)
{
    return blob_message(LINK_VIEWPORT, number, &(blob){.text = reason}, NULL, NULL);
}

/* Nothing that was made for an earlier wish may follow the answer to a later one. */
static void send_if_wanted(served_viewport *self, link_message made)
{
    monitor_lock(&self->guard);
    if (self->newest.turn == self->wish.turn)
        hub_send(self->peer, made);
    else
        shared_release(made.owner);
    monitor_unlock(&self->guard);
}

/* A side that is left out follows from the other, in the view's own proportions. */
static bool choose_size(served_viewport *self, int size[2], scrim_status *status)
{
    int own[2];
    const scrim_world *world = engine_snapshot(self->running);
    if (!view_size(world, self->view, own))
        self->view = ecs_name_find(world, self->wish.id);
    const bool found = view_size(world, self->view, own);
    const int64_t pixels = found ? (int64_t)own[0] * own[1] : 0;
    const bool fits = pixels <= self->pixels_drawn || pixels_view_fits(world, self->view, status);
    shared_release(world);
    if (!fits)
        return false;
    self->pixels_drawn = pixels;
    if (!found)
        return status_fail(status, "it is not a camera, a screen, a projector or an output");
    const blob_head *asked = &self->wish.head;
    int64_t sides[2];
    for (int i = 0; i < 2; i++) {
        const int64_t given = asked->counts[i], other = asked->counts[!i];
        sides[i] = given ? given : other ? MAX((other * own[i] + own[!i] / 2) / own[!i], 1) : own[i];
        size[i] = (int)MIN(sides[i], PICTURE_MAX_SIDE);
    }
    return blob_pixel_bytes(sides[0], sides[1], asked->format == BLOB_JPEG ? SCRIM_RGBA8 : asked->format, status);
}

static bool send_frame(void *context, const picture *shown, scrim_status *status)
{
    served_viewport *self = context;
    link_message made;
    if (!viewport_frames_make(&self->frames, shown, self->size, self->wish.number, &self->wish.head, &made, status))
        return false;
    send_if_wanted(self, made);
    return true;
}

static bool watch_a_tick(served_viewport *self, scrim_status *status)
{
    int size[2];
    if (!choose_size(self, size, status))
        return false;
    const watch_order order = {self->view, size, size[0] != self->size[0] || size[1] != self->size[1], send_frame,
                               self};
    self->size[0] = size[0];
    self->size[1] = size[1];
    if (!self->watch)
        self->watch = view_watch_create(self->running);
    return view_watch_next(self->watch, &order, status);
}

/* Returns how long to pause. */
static int64_t serve(served_viewport *self)
{
    if (blob_pool_lent(&self->frames.blocks) >= MOST_FRAMES_UNSENT)
        return unsent_pause_ns;
    scrim_status status;
    if (watch_a_tick(self, &status)) {
        *self->told.message = 0;
        return 0;
    }
    self->size[0] = 0;
    status_set_prefix(&status, "the viewport of \"%s\"", self->wish.id);
    if (!text_equal(self->told.message, status.message))
        send_if_wanted(self, failure_message(self->wish.number, status.message));
    self->told = status;
    return failure_pause_ns;
}

/* Sleeps until the deadline or a new wish, which it takes up. False once the peer has gone. */
static bool await_wish(served_viewport *self, int64_t deadline_ns)
{
    monitor_lock(&self->guard);
    while (!self->ending && self->newest.turn == self->wish.turn && clock_now_ns() < deadline_ns)
        monitor_wait_until(&self->guard, deadline_ns);
    if (self->newest.turn != self->wish.turn) {
        shared_release(self->wish.id);
        self->wish = self->newest;
        shared_retain(self->wish.id);
        self->view = (scrim_entity){0};
        self->size[0] = 0;
        *self->told.message = 0;
    }
    const bool goes_on = !self->ending;
    monitor_unlock(&self->guard);
    return goes_on;
}

static void let_go(served_viewport *self)
{
    view_watch_destroy(self->watch);
    self->watch = NULL;
    viewport_frames_finish(&self->frames);
}

static void work(void *context)
{
    served_viewport *self = context;
    for (int64_t deadline_ns = 0; await_wish(self, deadline_ns);) {
        if (!self->wish.id)
            let_go(self);
        const int64_t pause_ns = self->wish.id ? serve(self) : 0;
        deadline_ns = self->wish.id ? clock_now_ns() + pause_ns : INT64_MAX;
    }
    let_go(self);
}

/* `asked` is null to close it. */
static void leave_wish(served_viewport *self, uint64_t number, const blob *asked)
{
    monitor_lock(&self->guard);
    shared_release(self->newest.id);
    self->newest = (viewport_wish){self->newest.turn + 1, number};
    if (asked) {
        self->newest.head = asked->head;
        self->newest.id = shared_text(asked->text);
    }
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

/* That of the viewport with this number, or else a free one, or null. */
static served_viewport **place_for(viewport_list *self, uint64_t number)
{
    served_viewport **vacant = NULL;
    for (served_viewport **each = self->places; each < self->places + COUNT_OF(self->places); each++) {
        const bool open = *each && (*each)->newest.id;
        if (open && (*each)->newest.number == number)
            return each;
        vacant = open || vacant ? vacant : each;
    }
    return vacant;
}

void viewports_hear(viewport_list *self, engine *running, hub_peer *peer, uint64_t number, const blob *asked)
{
    served_viewport **place = place_for(self, number);
    if (asked->head.flags & BLOB_ENDED) {
        if (place && *place)
            leave_wish(*place, number, NULL);
        /* It takes the place of a frame that is still unsent. */
        hub_send(peer, blob_message_bare(LINK_VIEWPORT, number, (blob_head){BLOB_ENDED}));
        return;
    }
    if (!place) {
        hub_send(peer, failure_message(number, "this peer has as many viewports as it can"));
        return;
    }
    if (!*place) {
        *place = NEW(served_viewport);
        **place = (served_viewport){running, peer};
        monitor_init(&(*place)->guard);
        (*place)->working = thread_start("scrim-viewport", THREAD_SPARE, work, *place);
    }
    leave_wish(*place, number, asked);
}

void viewports_finish(viewport_list *self)
{
    for (size_t i = 0; i < COUNT_OF(self->places) && self->places[i]; i++) {
        served_viewport *each = self->places[i];
        monitor_lock(&each->guard);
        each->ending = true;
        monitor_wake_all(&each->guard);
        monitor_unlock(&each->guard);
        thread_join(each->working);
        shared_release(each->wish.id);
        shared_release(each->newest.id);
        monitor_finish(&each->guard);
        free(each);
        self->places[i] = NULL;
    }
}
