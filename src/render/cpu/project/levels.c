#include "cpu/project/levels.h"

#include "base/shared.h"

enum { ROWS_A_JOB = 32 };

static const texel nothing[4], white[4] = {{{255, 255, 255, 255}}};

void levels_begin(level_store *self, uint32_t surface_count)
{
    self->used.count = self->slots.count = ((size_t)surface_count + 1) * SLOTS_A_SURFACE;
    ARRAY_RESERVE(self->used, self->used.count);
    ARRAY_RESERVE(self->slots, self->slots.count);
    ARRAY_EACH (each, self->used)
        atomic_store_explicit(each, false, memory_order_relaxed);
    while (self->surfaces.count < surface_count)
        ARRAY_PUSH(self->surfaces, (surface_levels){0});
}

typedef struct making {
    const project_kernels *run;
    jobs *pool;
    const picture *from;
    picture *to;
    bool across, down; /* neither, to premultiply */
    uint32_t rounding;
} making;

static texel *row_of(const picture *pixels, int y)
{
    return (texel *)(pixels->planes[0] + MIN(y, pixels->height - 1) * pixels->strides[0]);
}

static void premultiply(texel *restrict out, const texel *restrict in, int count)
{
    for (int x = 0; x < count; x++) {
        const int alpha = in[x].channels[3];
        out[x] = alpha ? in[x] : (texel){{0}};
        for (int i = 0; alpha && alpha < 255 && i < 3; i++)
            out[x].channels[i] = (uint8_t)((in[x].channels[i] * alpha + 127) / 255);
    }
}

static void make_rows(void *context, size_t index, int worker)
{
    (void)worker;
    const making *work = context;
    for (int y = (int)index * ROWS_A_JOB; y < MIN((int)(index + 1) * ROWS_A_JOB, work->to->height); y++)
        if (work->across || work->down)
            work->run->halve(row_of(work->to, y), row_of(work->from, y << work->down),
                             row_of(work->from, (y << work->down) + work->down), work->from->width, work->across,
                             work->rounding);
        else
            premultiply(row_of(work->to, y), row_of(work->from, y), work->to->width);
}

static const picture *level_of(surface_levels *own, int x, int y, making work)
{
    const int index = y * LEVELS_A_SIDE + x;
    if (!index && own->shown->opaque)
        return own->shown;
    picture **level = &own->levels[index];
    if (own->made >> index & 1)
        return *level;
    work.across = x && x >= y;
    work.down = y && y >= x;
    work.rounding = 1 + MAX(x, y) % 2; /* ties go up and down in turn, so that no level is brighter */
    work.from = index ? level_of(own, x - work.across, y - work.down, work) : own->shown;
    const int width = (work.from->width + work.across) >> work.across;
    const int height = (work.from->height + work.down) >> work.down;
    if (!*level || (*level)->width != width || (*level)->height != height) {
        shared_release(*level);
        *level = picture_create(PICTURE_RGBA8, width, height);
    }
    work.to = *level;
    jobs_run(work.pool, (size_t)(height + ROWS_A_JOB - 1) / ROWS_A_JOB, make_rows, &work);
    own->made |= UINT64_C(1) << index;
    return *level;
}

static void fill_surface(surface_levels *own, slot *slots, atomic_bool *used, making work)
{
    for (int i = 0; i < SLOT_OUTSIDE; i++) {
        slots[i] = (slot){nothing, nothing};
        if (own->shown && (!i || atomic_load_explicit(&used[i], memory_order_relaxed))) {
            const picture *level = level_of(own, i % LEVELS_A_SIDE, i / LEVELS_A_SIDE, work);
            slots[i] = (slot){row_of(level, 0), row_of(level, 1)};
        }
    }
    slots[SLOT_OUTSIDE] = (slot){own->outside, own->outside};
}

void levels_fill(level_store *self, const projection *parts, const picture *const *shown, const project_kernels *run,
                 jobs *pool)
{
    for (int i = 0; i < SLOTS_A_SURFACE; i++)
        self->slots.items[i] = i == SLOT_WHITE ? (slot){white, white} : (slot){nothing, nothing};
    for (size_t i = 0; i < self->surfaces.count; i++) {
        surface_levels *own = &self->surfaces.items[i];
        const picture *now = i < parts->head->surface_count ? shown[i] : NULL;
        if (own->shown != now) {
            shared_release(own->shown);
            own->shown = shared_retain(now);
            own->made = 0;
        }
        if (i >= parts->head->surface_count)
            continue;
        const float *color = parts->surfaces[i].outside;
        for (int channel = 0; channel < 4; channel++)
            own->outside->channels[channel] = (uint8_t)(255 * color[channel] * (channel < 3 ? color[3] : 1) + 0.5F);
        const size_t first = (i + 1) * SLOTS_A_SURFACE;
        fill_surface(own, self->slots.items + first, self->used.items + first, (making){run, pool});
    }
}

void levels_finish(level_store *self)
{
    ARRAY_EACH (own, self->surfaces) {
        shared_release(own->shown);
        for (int i = 0; i < SLOT_OUTSIDE; i++)
            shared_release(own->levels[i]);
    }
    ARRAY_FREE(self->surfaces);
    ARRAY_FREE(self->slots);
    ARRAY_FREE(self->used);
}
