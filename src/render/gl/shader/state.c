#include "gl/shader/state.h"

#include "base/shared.h"

static void finish_state(void *block)
{
    const shader_state *self = block;
    for (const shader_slot *slot = self->slots; slot < self->slots + SHADER_MOST_IMAGES; slot++) {
        shared_release(slot->now);
        shared_release(slot->before);
        shared_release(slot->copy_of);
    }
    shared_release(self->source);
}

void shader_slot_put(gl_image **slot, gl_image *image)
{
    shared_release(*slot);
    *slot = image;
}

/* A cue that jumps begins an epoch, yet the picture that it dissolves from runs on. */
static bool runs_on(const shader_clock *last, const shader_clock *now)
{
    return now->epoch == last->epoch ? now->ticks >= last->ticks : now->running && now->ticks == last->ticks + 1;
}

shader_state *shader_state_begin(const gl_pass *job)
{
    const shader *source = job->what->blocks.items[0];
    const shader_clock *now = (const shader_clock *)job->what->details.items;
    shader_state *self = *job->kept;
    if (!self || self->source != source || (source->persistent && !runs_on(&self->clock, now))) {
        shared_release(self);
        *job->kept = self = shared_create(sizeof *self, finish_state);
        self->source = shared_retain(source);
        self->clock = *now;
    }
    bool steps = now->ticks != self->clock.ticks;
    self->steps += steps;
    self->clock = *now;

    for (uint32_t i = 0; i < source->image_count; i++) {
        shader_slot *slot = &self->slots[i];
        if (source->images[i].persistent && steps)
            shader_slot_put(&slot->before, shared_retain(slot->now));
        else if (source->images[i].persistent)
            shader_slot_put(&slot->now, shared_retain(slot->before));
    }
    for (uint32_t i = 0; i < source->uniform_count; i++) {
        bool on = source->uniforms[i].type == SHADER_EVENT && shader_values_of(job->what)[i].on;
        self->began[i] = !on ? 0 : self->began[i] ? self->began[i] : now->ticks + 1;
    }
    return self;
}

void shader_state_end(shader_state *self)
{
    for (uint32_t i = 0; i < self->source->image_count; i++)
        if (self->source->images[i].kind == SHADER_BUFFER && !self->source->images[i].persistent)
            shader_slot_put(&self->slots[i].now, NULL);
}
