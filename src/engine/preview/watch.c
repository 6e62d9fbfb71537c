#include "preview/watch.h"

#include "base/shared.h"
#include "show/camera.h"

static const int64_t patience_ns = NS_PER_SECOND, rest_ns = NS_PER_SECOND / 4;

struct view_watch {
    gallery *shared;
    renderer *back_end; /* once there has been something to draw */
    stage_shot shot;
    int64_t rested_ns, handover_ns;

    /* What it delivered last: one or the other. */
    const picture *last;
    view_memory last_list;
};

void gallery_init(gallery *self, inbox *requests, simulator *simulating, const presenter_desc *desc)
{
    enum { MOST_THREADS = 4 };
    const int share = CLAMP(thread_core_count() / 2, 1, MOST_THREADS);
    *self = (gallery){requests,
                      simulating,
                      .viewer = previewer_create(true, desc->log),
                      .developing.free_turns = share,
                      .delivering.free_turns = share,
                      .drawing = {share, THREAD_SPARE, .backend = desc->backend, .log = desc->log}};
    monitor_init(&self->viewing);
    monitor_init(&self->developing.guard);
    monitor_init(&self->delivering.guard);
}

void gallery_finish(gallery *self)
{
    previewer_destroy(self->viewer);
    monitor_finish(&self->viewing);
    monitor_finish(&self->developing.guard);
    monitor_finish(&self->delivering.guard);
}

view_watch *gallery_add_watch(gallery *self)
{
    view_watch *added = NEW(view_watch);
    added->shared = self;
    return added;
}

static void forget_last(view_watch *self)
{
    shared_release(self->last);
    self->last = NULL;
    view_memory_finish(&self->last_list);
}

void view_watch_destroy(view_watch *self)
{
    if (!self)
        return;
    forget_last(self);
    stage_shot_finish(&self->shot);
    renderer_destroy(self->back_end);
    free(self);
}

/* Draws the pictures of the shot that no output needed. */
static void develop(view_watch *self)
{
    if (!self->shot.undrawn.plan.passes.count)
        return;
    if (!self->back_end)
        self->back_end = renderer_create(&self->shared->drawing);
    renderer_draw(self->back_end, &self->shot.undrawn.plan);
    ARRAY_EACH (each, self->shot.pictures.list)
        if (!each->shown)
            each->shown = shared_retain(renderer_result(self->back_end, each->worn.pass));
}

static bool deliver(view_watch *self, const watch_order *order, const picture *shown, scrim_status *status)
{
    const bool good = order->deliver(order->context, shown, status);
    self->rested_ns = clock_now_ns() + rest_ns;
    return good;
}

static bool see_camera(view_watch *self, const watch_order *order, scrim_status *status)
{
    gallery *shared = self->shared;
    monitor_lock(&shared->viewing);
    develop(self);
    simulator_show(shared->simulating, self->shot.snapshot, &self->shot.moment);
    const view_list *list = previewer_list(shared->viewer, &self->shot, order->view, order->size, status);
    bool good = list;
    if (list && view_memory_renew(&self->last_list, list)) {
        const picture *shown = previewer_draw_list(shared->viewer, list, status);
        good = shown && deliver(self, order, shown, status);
        shared_release(shown);
    }
    monitor_unlock(&shared->viewing);
    return good;
}

static void change_turns(turnstile *self, int change)
{
    monitor_lock(&self->guard);
    while (self->free_turns + change < 0)
        monitor_wait(&self->guard);
    self->free_turns += change;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

static bool see_picture(view_watch *self, const watch_order *order, scrim_status *status)
{
    const stage_picture *only = self->shot.pictures.list.items;
    if (!only->shown) {
        change_turns(&self->shared->developing, -1);
        develop(self);
        change_turns(&self->shared->developing, 1);
    }
    if (only->shown == self->last)
        return true;
    change_turns(&self->shared->delivering, -1);
    const bool good = deliver(self, order, only->shown, status);
    change_turns(&self->shared->delivering, 1);
    shared_release(self->last);
    self->last = shared_retain(only->shown);
    return good;
}

bool view_watch_next(view_watch *self, const watch_order *order, scrim_status *status)
{
    request asked = {.view = order->view,
                     .shot = &self->shot,
                     .exact = order->afresh,
                     .rested_ns = self->rested_ns,
                     .give_up_ns = clock_now_ns() + patience_ns,
                     .handover_ns = self->handover_ns};
    if (order->afresh)
        forget_last(self);
    if (order->view.bits)
        inbox_await(self->shared->requests, &asked);
    self->handover_ns = asked.handover_ns;
    const scrim_world *world = self->shot.snapshot;
    const bool good = !world                            ? status_fail(status, "there is no such view")
                      : GET(world, order->view, camera) ? see_camera(self, order, status)
                                                        : see_picture(self, order, status);
    stage_shot_clear(&self->shot);
    if (!good)
        forget_last(self);
    return good;
}
