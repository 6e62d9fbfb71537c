#include "link/viewports.h"

#include <stdatomic.h>
#include <string.h>

#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "media/still.h"
#include "show/compose.h"

enum { MOST_FRAMES_UNSENT = 2, JPEG_QUALITY = 88 };

static const int64_t unsent_pause_ns = 4 * NS_PER_MS, failure_pause_ns = 100 * NS_PER_MS;
/* A view that is on no output is drawn for the viewport alone, so after a dropped frame the show gets a rest. */
static const int64_t strain_pause_ns = NS_PER_SECOND / 2;

typedef struct served_viewport {
    engine *running;
    hub_peer *peer;
    uint64_t number;
    blob_head asked;
    char *id;
    thread *working;
    atomic_bool closing;
    bell closed;

    scrim_entity view; /* which it follows through a rename */
    still_resizer resizer;
    text_buffer jpeg;
    blob_pool frames;
    int64_t serial;
    scrim_status told; /* the failure that the peer last heard of */
} served_viewport;

static void send_failure(hub_peer *peer, uint64_t number, const char *reason)
{
    hub_send(peer, blob_message(LINK_VIEWPORT, number, &(blob){.text = reason}, NULL, NULL));
}

/* A side that is left out follows from the other, in the view's own proportions. */
static bool choose_size(served_viewport *self, int size[2], scrim_status *status)
{
    int own[2];
    const scrim_world *world = engine_snapshot(self->running);
    if (!view_size(world, self->view, own))
        self->view = ecs_name_find(world, self->id);
    const bool found = view_size(world, self->view, own);
    shared_release(world);
    if (!found)
        return status_fail(status, "it is not a camera, a screen, a projector or an output");
    int64_t sides[2];
    for (int i = 0; i < 2; i++) {
        const int64_t given = self->asked.counts[i], other = self->asked.counts[!i];
        sides[i] = given ? given : other ? MAX((other * own[i] + own[!i] / 2) / own[!i], 1) : own[i];
        size[i] = (int)MIN(sides[i], PICTURE_MAX_SIDE);
    }
    const int32_t format = self->asked.format;
    return blob_pixel_bytes(sides[0], sides[1], format == BLOB_JPEG ? SCRIM_RGBA8 : format, status);
}

static void send_picture(served_viewport *self, const picture *shown)
{
    blob content = {{BLOB_PAYLOAD | (self->asked.flags & BLOB_BOTTOM_UP), .number = ++self->serial,
                     .counts = {(uint32_t)shown->width, (uint32_t)shown->height}, .format = self->asked.format}};
    content.size = blob_pixels(&content.head, NULL).bytes;
    unsigned char *payload;
    const link_message sent = blob_message(LINK_VIEWPORT, self->number, &content, &self->frames, &payload);
    const scrim_pixels from = {
        .width = shown->width, .height = shown->height, .stride = (int32_t)shown->strides[0], .data = shown->planes[0]};
    blob_pixels_write(&from, &content.head, payload);
    hub_send(self->peer, sent);
}

static bool send_jpeg(served_viewport *self, const picture *shown, scrim_status *status)
{
    self->jpeg.size = 0;
    if (!still_write_jpeg(shown, JPEG_QUALITY, &self->jpeg, status))
        return false;
    const blob content = {{BLOB_PAYLOAD, .number = ++self->serial,
                           .counts = {(uint32_t)shown->width, (uint32_t)shown->height}, .format = BLOB_JPEG},
                          .size = self->jpeg.size};
    unsigned char *payload;
    const link_message sent = blob_message(LINK_VIEWPORT, self->number, &content, &self->frames, &payload);
    memcpy(payload, self->jpeg.data, content.size);
    hub_send(self->peer, sent);
    return true;
}

static bool send_frame(served_viewport *self, scrim_status *status)
{
    int size[2];
    const picture *shown =
        choose_size(self, size, status) ? engine_view_sized(self->running, self->view, size, status) : NULL;
    const picture *sized = shown ? still_resize(&self->resizer, shown, size, status) : NULL;
    shared_release(shown);
    bool good = sized != NULL;
    if (good && self->asked.format == BLOB_JPEG)
        good = send_jpeg(self, sized, status);
    else if (good)
        send_picture(self, sized);
    shared_release(sized);
    return good || status_prefix(status, "the viewport of \"%s\"", self->id);
}

static void ask_dropped(const show_run *run, engine_counts counts, void *dropped)
{
    (void)run;
    *(int64_t *)dropped = counts.dropped;
}

/* Returns how long to pause. */
static int64_t serve(served_viewport *self)
{
    if (blob_pool_lent(&self->frames) >= MOST_FRAMES_UNSENT)
        return unsent_pause_ns;
    scrim_status status;
    int64_t before = 0, after = 0;
    engine_ask(self->running, ask_dropped, &before);
    if (!send_frame(self, &status)) {
        if (!text_equal(self->told.message, status.message))
            send_failure(self->peer, self->number, status.message);
        self->told = status;
        return failure_pause_ns;
    }
    *self->told.message = 0;
    engine_ask(self->running, ask_dropped, &after);
    return after > before ? strain_pause_ns : 0;
}

static void work(void *context)
{
    served_viewport *self = context;
    while (!self->closing) {
        const int64_t pause_ns = serve(self);
        if (pause_ns)
            bell_wait_until(&self->closed, clock_now_ns() + pause_ns);
    }
}

static void close_viewport(served_viewport **place)
{
    served_viewport *self = *place;
    if (!self)
        return;
    self->closing = true;
    bell_ring(&self->closed);
    thread_join(self->working);
    still_resizer_finish(&self->resizer);
    free(self->jpeg.data);
    blob_pool_finish(&self->frames);
    bell_finish(&self->closed);
    free(self->id);
    free(self);
    *place = NULL;
}

void viewports_hear(viewport_list *self, engine *running, hub_peer *peer, uint64_t number, const blob *asked)
{
    served_viewport **place = NULL;
    for (size_t i = 0; i < COUNT_OF(self->open); i++) {
        if (self->open[i] && self->open[i]->number == number)
            close_viewport(&self->open[i]);
        place = self->open[i] ? place : &self->open[i];
    }
    if (asked->head.flags & BLOB_ENDED) {
        /* It takes the place of a frame that is still unsent. */
        hub_send(peer, blob_message_bare(LINK_VIEWPORT, number, (blob_head){BLOB_ENDED}));
    } else if (!place) {
        send_failure(peer, number, "this peer has as many viewports as it can");
    } else {
        served_viewport *opened = *place = NEW(served_viewport);
        *opened = (served_viewport){running, peer, number, asked->head, text_copy(asked->text)};
        bell_init(&opened->closed);
        opened->working = thread_start("scrim-viewport", THREAD_NORMAL, work, opened);
    }
}

void viewports_finish(viewport_list *self)
{
    for (size_t i = 0; i < COUNT_OF(self->open); i++)
        close_viewport(&self->open[i]);
}
