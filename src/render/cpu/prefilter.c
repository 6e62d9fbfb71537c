#include "cpu/prefilter.h"

#include <string.h>

#include "base/shared.h"

/* Neighbouring boxes overlap, so a thread keeps the strips that it decoded last. */
#define KEPT_STRIPS 4
/* About how many of the picture's rows one job reads. */
#define BAND_ROWS 96

typedef struct workspace {
    ARRAY(texel) strips;
    ARRAY(int32_t) sums;
    int held[KEPT_STRIPS]; /* the first row of each */
} workspace;

struct prefilter {
    const kernels *run;
    jobs *pool;
    workspace *workspaces;

    /* The copy in hand. */
    const prefiltered *making;
    int left, width, stride; /* of the picture's columns that are read */
    int band_height, taps;
    ARRAY(int32_t) starts;
    ARRAY(float) weights;
};

prefilter *prefilter_create(const kernels *run, jobs *pool)
{
    prefilter *self = NEW(prefilter);
    self->run = run;
    self->pool = pool;
    self->workspaces = memory_zeroed((size_t)jobs_thread_count(pool) * sizeof *self->workspaces);
    return self;
}

void prefilter_destroy(prefilter *self)
{
    for (int i = 0; i < jobs_thread_count(self->pool); i++) {
        ARRAY_FREE(self->workspaces[i].strips);
        ARRAY_FREE(self->workspaces[i].sums);
    }
    free(self->workspaces);
    ARRAY_FREE(self->starts);
    ARRAY_FREE(self->weights);
    free(self);
}

/* The part of an axis of `size` texels that makes texel `index` of the copy. */
static interval box_of(int index, double shrink, int size)
{
    double centre = (index + 0.5) * shrink, half = texel_box_width(shrink) / 2;
    return (interval){CLAMP(centre - half, 0, size - 1), MIN(centre + half, size)};
}

/* How much of a texel is in a box. */
static double share_of(interval box, int index)
{
    double share = MIN(box.high, index + 1) - MAX(box.low, index);
    return MAX(share, 0);
}

static void plan_boxes(prefilter *self)
{
    const prefiltered *making = self->making;
    const rect part = making->ready;
    const int size = making->original.pixels->width, count = ROUND_UP(part.right - part.left, GROUP);
    const double shrink = making->shrink[0];
    self->left = ROUND_DOWN((int)box_of(part.left, shrink, size).low, 4);
    self->width = (int)ceil(box_of(part.right - 1, shrink, size).high) - self->left;
    self->taps = 1;
    for (int i = part.left; i < part.right; i++) {
        interval box = box_of(i, shrink, size);
        self->taps = MAX(self->taps, (int)ceil(box.high) - (int)box.low);
    }
    ARRAY_RESERVE(self->starts, (size_t)count);
    ARRAY_RESERVE(self->weights, (size_t)count * (size_t)self->taps);
    for (int i = 0; i < count; i++) {
        interval box = box_of(MIN(part.left + i, part.right - 1), shrink, size);
        float *weights = self->weights.items + ROUND_DOWN(i, 2) * self->taps + i % 2;
        self->starts.items[i] = (int)box.low - self->left;
        for (int tap = 0; tap < self->taps; tap++)
            weights[2 * tap] = (float)(share_of(box, (int)box.low + tap) / (box.high - box.low));
    }
}

static const texel *strip_at(const prefilter *self, workspace *space, int y)
{
    const int slot = y / STRIP_HEIGHT % KEPT_STRIPS;
    texel *rows = space->strips.items + slot * STRIP_HEIGHT * self->stride;
    if (space->held[slot] != y)
        source_decode(&self->making->original, self->run, &(strip){self->left, y, self->width, rows, self->stride});
    space->held[slot] = y;
    return rows;
}

static void make_row(const prefilter *self, workspace *space, int row)
{
    const prefiltered *making = self->making;
    const interval box = box_of(row, making->shrink[1], making->original.pixels->height);
    const int count = ROUND_UP(self->width, GROUP);
    memset(space->sums.items, 0, (size_t)count * 4 * sizeof *space->sums.items);
    int total = 0;
    for (int y = ROUND_DOWN((int)box.low, STRIP_HEIGHT); y < box.high; y += STRIP_HEIGHT) {
        uint16_t weights[STRIP_HEIGHT];
        for (int i = 0; i < STRIP_HEIGHT; i++) {
            weights[i] = (uint16_t)lrint(share_of(box, y + i) * ROW_WEIGHT);
            total += weights[i];
        }
        self->run->sum_rows(space->sums.items, strip_at(self, space, y), self->stride, weights,
                            making->original.form == FORM_STRAIGHT, count);
    }
    texel *out = (texel *)(making->copy.planes[0] + row * making->copy.strides[0]) + making->ready.left;
    shrink_columns columns = {self->starts.items, self->weights.items, self->taps};
    self->run->sum_columns(out, space->sums.items, &columns, 255.0F / (float)total,
                           making->ready.right - making->ready.left);
}

static void make_band(void *context, size_t index, int worker)
{
    const prefilter *self = context;
    workspace *space = &self->workspaces[worker];
    for (int i = 0; i < KEPT_STRIPS; i++)
        space->held[i] = -1;
    const int top = self->making->ready.top + (int)index * self->band_height;
    for (int row = top; row < MIN(top + self->band_height, self->making->ready.bottom); row++)
        make_row(self, space, row);
}

static void make_part(prefilter *self, prefiltered *entry, rect part)
{
    entry->ready = part;
    self->making = entry;
    plan_boxes(self);
    self->stride = ROUND_UP(self->width + STRIP_SLACK, 16);
    for (int i = 0; i < jobs_thread_count(self->pool); i++) {
        ARRAY_RESERVE(self->workspaces[i].strips, (size_t)self->stride * STRIP_HEIGHT * KEPT_STRIPS);
        ARRAY_RESERVE(self->workspaces[i].sums, (size_t)(self->stride + self->taps) * 4);
    }
    self->band_height = (int)ceil(BAND_ROWS / entry->shrink[1]);
    jobs_run(self->pool, (size_t)((part.bottom - part.top + self->band_height - 1) / self->band_height), make_band,
             self);
}

static prefiltered *find_copy(prefilter_cache *cache, const layer *user)
{
    ARRAY_EACH (entry, *cache)
        if ((*entry)->original.pixels == user->texture.pixels && (*entry)->original.form == user->texture.form &&
            (*entry)->shrink[0] == user->map.shrink[0] && (*entry)->shrink[1] == user->map.shrink[1])
            return *entry;
    return NULL;
}

static prefiltered *spare_copy(prefilter_cache *cache)
{
    ARRAY_EACH (entry, *cache)
        if (!(*entry)->wanted)
            return *entry;
    ARRAY_PUSH(*cache, NEW(prefiltered));
    return ARRAY_LAST(*cache);
}

static void assign_copy(prefiltered *entry, const layer *user)
{
    shared_retain(user->texture.pixels);
    shared_release(entry->original.pixels);
    uint8_t *bytes = entry->copy.planes[0];
    size_t room = entry->room, size = picture_packed_size(PICTURE_RGBA8, user->map.width, user->map.height);
    /* The slack lets a scale be animated with few allocations. */
    if (size > room) {
        free(bytes);
        room = size + size / 2;
        bytes = memory_aligned(room + PICTURE_PADDING);
    }
    *entry = (prefiltered){.original = user->texture,
                           .shrink = {user->map.shrink[0], user->map.shrink[1]},
                           .copy = {.width = user->map.width,
                                    .height = user->map.height,
                                    .planes = {bytes},
                                    .strides = {user->map.width * (ptrdiff_t)sizeof(texel)}},
                           .room = room,
                           .wanted = true};
}

static void give_copy(prefilter *self, prefilter_cache *cache, layer *user, rect seen)
{
    prefiltered *entry = find_copy(cache, user);
    rect needed = layer_footprint(user, seen);
    if (!entry) {
        entry = spare_copy(cache);
        assign_copy(entry, user);
        make_part(self, entry, needed);
    } else if (!rect_contains(entry->ready, needed)) {
        /* A picture that stays while its layer moves would otherwise be filtered again for each frame. */
        make_part(self, entry, (rect){0, 0, user->map.width, user->map.height});
    }
    user->texture = (source){.pixels = &entry->copy, .form = user->form};
}

static void free_copy(prefiltered *entry)
{
    shared_release(entry->original.pixels);
    free(entry->copy.planes[0]);
    free(entry);
}

void prefilter_layers(prefilter *self, prefilter_cache *cache, layer *layers, const rect *seen, size_t count)
{
    /* Copies that are still good are claimed first, so that no other layer takes their room. */
    ARRAY_EACH (entry, *cache)
        (*entry)->wanted = false;
    for (size_t i = 0; i < count; i++) {
        prefiltered *entry = layer_is_shrunk(&layers[i]) ? find_copy(cache, &layers[i]) : NULL;
        if (entry)
            entry->wanted = true;
    }
    for (size_t i = 0; i < count; i++)
        if (layer_is_shrunk(&layers[i]) && !rect_is_empty(seen[i]))
            give_copy(self, cache, &layers[i], seen[i]);
    for (size_t i = cache->count; i-- > 0;) {
        if (!cache->items[i]->wanted) {
            free_copy(cache->items[i]);
            ARRAY_SWAP_REMOVE(*cache, i);
        }
    }
}

void prefilter_cache_finish(prefilter_cache *cache)
{
    ARRAY_EACH (entry, *cache)
        free_copy(*entry);
    ARRAY_FREE(*cache);
}
