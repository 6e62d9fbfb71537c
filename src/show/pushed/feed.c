#include "show/pushed.h"

#include <stdatomic.h>

#include "base/shared.h"
#include "base/thread.h"

struct image_feed {
    monitor guard;     /* never the show thread's */
    picture_pool pool; /* which also spares the show thread the freeing */
    const picture *newest;

    _Atomic(const picture *) fresh;
    const picture *showing; /* the show thread's */
};

static void finish_feed(void *block)
{
    image_feed *self = block;
    shared_release(self->showing);
    shared_release(atomic_load(&self->fresh));
    shared_release(self->newest);
    picture_pool_finish(&self->pool);
    monitor_finish(&self->guard);
}

image_feed *image_feed_create(void)
{
    image_feed *self = shared_create(sizeof *self, finish_feed);
    monitor_init(&self->guard);
    return self;
}

picture *image_feed_blank(image_feed *self, int width, int height)
{
    monitor_lock(&self->guard);
    picture *blank = picture_pool_take(&self->pool, PICTURE_RGBA8, width, height);
    monitor_unlock(&self->guard);
    return blank;
}

void image_feed_push(image_feed *self, const picture *pixels)
{
    monitor_lock(&self->guard);
    shared_release(self->newest);
    self->newest = shared_retain(pixels);
    shared_release(atomic_exchange(&self->fresh, shared_retain(pixels)));
    monitor_unlock(&self->guard);
}

void images_advance(scrim_query *pushed)
{
    for (scrim_run run; scrim_query_next(pushed, &run);) {
        const image_pushed *images = run.arrays[0];
        for (size_t i = 0; i < run.count; i++) {
            image_feed *feed = images[i].feed;
            if (!atomic_load(&feed->fresh))
                continue;
            shared_release(feed->showing);
            feed->showing = atomic_exchange(&feed->fresh, NULL);
        }
    }
}

static const picture *still_of(const scrim_world *world, scrim_entity image)
{
    const image_still *read = GET(world, image, image_still);
    return read ? read->pixels : NULL;
}

const picture *image_showing(const scrim_world *run, scrim_entity image)
{
    const image_pushed *pushed = GET(run, image, image_pushed);
    return pushed && pushed->feed->showing ? pushed->feed->showing : still_of(run, image);
}

const picture *image_newest(const scrim_world *world, scrim_entity image)
{
    const image_pushed *pushed = GET(world, image, image_pushed);
    if (!pushed)
        return NULL;
    monitor_lock(&pushed->feed->guard);
    const picture *newest = shared_retain(pushed->feed->newest);
    monitor_unlock(&pushed->feed->guard);
    return newest ? newest : shared_retain(still_of(world, image));
}
