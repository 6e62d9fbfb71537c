#include "stage/moves.h"

#include <string.h>

#include "base/memory.h"
#include "base/shared.h"
#include "ecs/names.h"

int move_compare(const scrim_world *world, const move *first, const move *second)
{
    int order = COMPARE(first->track, second->track);
    order = order ? order : COMPARE(first->start, second->start);
    return order ? order : strcmp(ecs_name_of(world, first->entity), ecs_name_of(world, second->entity));
}

/* By timeline, with its prototypes last, and the strongest first. */
static int compare_moves(const void *a, const void *b, const void *world)
{
    const move *first = a, *second = b;
    int order = COMPARE(first->line.bits, second->line.bits);
    order = order ? order : COMPARE(first->spawned, second->spawned);
    return order ? order : move_compare(world, second, first);
}

static int compare_stretches(const void *a, const void *b)
{
    return COMPARE(((const move_stretch *)a)->from, ((const move_stretch *)b)->from);
}

/* Hands out the stretches of one axis, each to the first move that asks for it. */
typedef struct claims {
    move_stretch *stretches;
    size_t count;
    size_t *skips; /* for each stretch, itself if it is free, and otherwise a later one to try */
    int axis;
} claims;

static size_t index_of(const claims *self, int64_t frame)
{
    const move_stretch *found =
        bsearch(&(move_stretch){frame}, self->stretches, self->count, sizeof *found, compare_stretches);
    return (size_t)(found - self->stretches);
}

static size_t next_free(const claims *self, size_t at)
{
    while (self->skips[at] != at)
        at = self->skips[at] = self->skips[self->skips[at]];
    return at;
}

static void claim(const claims *self, const move *by, size_t from, size_t to)
{
    for (size_t at = next_free(self, from); at < to; at = next_free(self, at)) {
        self->stretches[at].winners[self->axis] = by;
        self->skips[at] = at + 1;
    }
}

static void claim_axis(const claims *self, const move *list, size_t count)
{
    for (size_t i = 0; i <= self->count; i++)
        self->skips[i] = i;
    for (const move *each = list; each < list + count; each++)
        if (each->axes >> self->axis & 1)
            claim(self, each, index_of(self, each->start), index_of(self, each->end));
    for (const move *each = list; each < list + count; each++)
        if (each->axes >> self->axis & 1 && each->holds)
            claim(self, each, index_of(self, each->end), self->count);
}

static void lay_out(move_chart *chart, move_line *line, const move *list, size_t count)
{
    claims work = {.stretches = shared_attach(chart, 2 * count * sizeof *work.stretches)};
    for (size_t i = 0; i < 2 * count; i++)
        work.stretches[i].from = i & 1 ? list[i / 2].end : list[i / 2].start;
    qsort(work.stretches, 2 * count, sizeof *work.stretches, compare_stretches);
    for (size_t i = 0; i < 2 * count; i++)
        if (!work.count || work.stretches[i].from != work.stretches[work.count - 1].from)
            work.stretches[work.count++].from = work.stretches[i].from;
    work.skips = memory_zeroed((work.count + 1) * sizeof *work.skips);
    for (; work.axis < AXIS_COUNT; work.axis++)
        claim_axis(&work, list, count);
    free(work.skips);
    line->stretches = work.stretches;
    line->stretch_count = work.count;
}

const move_chart *move_chart_create(const scrim_world *world, const move *list, size_t count)
{
    move_chart *self = shared_create(sizeof *self, NULL);
    move *own = memcpy(shared_attach(self, count * sizeof *own), list, count * sizeof *own);
    memory_sort(own, count, sizeof *own, compare_moves, world);
    size_t lines = 1;
    for (size_t i = 1; i < count; i++)
        lines += own[i].line.bits != own[i - 1].line.bits;
    self->lines = shared_attach(self, lines * sizeof *self->lines);
    for (size_t first = 0, after = 0; first < count; first = after) {
        size_t scheduled = 0;
        for (; after < count && own[after].line.bits == own[first].line.bits; after++)
            scheduled += !own[after].spawned;
        move_line *line = &self->lines[self->line_count++];
        *line = (move_line){.line = own[first].line,
                            .prototypes = own + first + scheduled,
                            .prototype_count = after - first - scheduled};
        lay_out(self, line, own + first, scheduled);
    }
    return self;
}
