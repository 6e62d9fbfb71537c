#include "wired.h"

#include "base/shared.h"

static const scrim_world *take_snapshot(void *context)
{
    return shared_retain(ecs_run_world_snapshot(rig_world(((wired *)context)->show)));
}

static bool queue_inputs(void *context, show_input *inputs, size_t count)
{
    wired *self = context;
    self->sends++;
    for (size_t i = 0; i < count; i++) {
        assert_true(inputs[i].outside);
        ARRAY_PUSH(self->show->inputs, inputs[i]);
    }
    return true;
}

static void keep_line(void *context, log_level level, const char *line)
{
    (void)level;
    text_add_format(&((wired *)context)->log, "%s\n", line);
}

wired *wired_create(const char *entities)
{
    wired *self = NEW(wired);
    self->show = rig_create(entities);
    self->into.show = (control_show){take_snapshot, queue_inputs, self};
    self->into.complaints.log = (logger){keep_line, self};
    text_add(&self->log, "");
    return self;
}

void wired_destroy(wired *self)
{
    wired_tick(self);
    rig_destroy(self->show);
    gate_finish(&self->into);
    free(self->log.data);
    free(self);
}

void wired_tick(wired *self)
{
    rig_tick(self->show, 1);
    gate_renew(&self->into);
}

uint8_t *garbled(uint64_t *seed, const void *bytes, size_t *size)
{
    if (!random_below(seed, 3))
        *size = 1 + random_below(seed, (uint32_t)*size);
    uint8_t *copy = memcpy(memory_resize(NULL, *size), bytes, *size);
    for (uint32_t changes = random_below(seed, 4); changes; changes--) {
        static const uint8_t telling[] = {0, 0, 1, 4, 0x7F, 0xFF, 'b', 's', 'r', 'd', ',', '/'};
        uint32_t pick = random_below(seed, 2 * sizeof telling);
        copy[random_below(seed, (uint32_t)*size)] = pick < sizeof telling ? telling[pick] : random_below(seed, 256);
    }
    return copy;
}
