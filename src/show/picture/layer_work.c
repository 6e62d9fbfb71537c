#include "picture/layer_work.h"

layer_work *layer_work_of(composition *self)
{
    if (!self->layers)
        self->layers = NEW(layer_work);
    return self->layers;
}

void layer_work_clear(layer_work *self)
{
    if (!self)
        return;
    self->last_takes.count = 0;
    ARRAY_EACH (each, self->takes)
        ARRAY_PUSH(self->last_takes, *each);
    self->placed.count = self->takes.count = self->covering.count = self->absent.count = 0;
}

void layer_work_destroy(layer_work *self)
{
    if (!self)
        return;
    ARRAY_FREE(self->placed);
    ARRAY_FREE(self->takes);
    ARRAY_FREE(self->last_takes);
    ARRAY_FREE(self->covering);
    ARRAY_FREE(self->absent);
    chain_scratch_finish(&self->scratch);
    free(self);
}

static bool is_of(const layer_take *take, const scene_layer *shown, const int size[2])
{
    return take->shown.entity.bits == shown->entity.bits && take->shown.spawned == shown->spawned &&
           take->size[0] == size[0] && take->size[1] == size[1];
}

/* In a dissolve a layer can be at two times, and each keeps its own buffers for as long as it runs. */
static uint64_t key_for(layer_work *self, const scene_layer *shown, const int size[2])
{
    layer_take *nearest = NULL;
    ARRAY_EACH (each, self->last_takes)
        if (is_of(each, shown, size) &&
            (!nearest || llabs(each->shown.ticks - shown->ticks) < llabs(nearest->shown.ticks - shown->ticks)))
            nearest = each;
    if (!nearest)
        return plan_key(~shown->entity.bits, self->take_count++);
    uint64_t key = nearest->key;
    ARRAY_SWAP_REMOVE(self->last_takes, nearest - self->last_takes.items);
    return key;
}

layer_take *layer_take_for(layer_work *self, const scene_layer *shown, const int size[2])
{
    ARRAY_EACH (each, self->takes) {
        const key_time *when = &each->shown.keys;
        if (is_of(each, shown, size) && each->shown.ticks == shown->ticks && when->frame == shown->keys.frame &&
            when->waiting == shown->keys.waiting && when->protected == shown->keys.protected)
            return each;
    }
    ARRAY_PUSH(self->takes, (layer_take){*shown, {size[0], size[1]}, key_for(self, shown, size)});
    return &ARRAY_LAST(self->takes);
}

static bool is_among(const asset *file, const asset *const *files, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (files[i] == file)
            return true;
    return false;
}

bool layer_work_count_on(layer_work *self, const asset *file)
{
    if (is_among(file, self->absent.items, self->absent.count))
        return false;
    ARRAY_PUSH(self->covering, file);
    return true;
}

bool composition_start_over(composition *self)
{
    layer_work *work = layer_work_of(self);
    const size_t known = work->absent.count;
    ARRAY_EACH (order, self->orders) {
        const picture *frame = self->plan.textures.items[order->texture];
        if ((!frame || (order->source->opaque && !frame->opaque)) &&
            is_among(order->source, work->covering.items, work->covering.count))
            ARRAY_PUSH(work->absent, order->source);
    }
    const size_t absent = work->absent.count;
    if (absent == known)
        return false;
    composition_clear(self);
    work->absent.count = absent;
    return true;
}
