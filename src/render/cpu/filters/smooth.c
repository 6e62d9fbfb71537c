/* PASS_SMOOTH. Each row of a stage is a sum of its source's rows, which is then resampled along its length. */
#include "cpu/filters/filters.h"

#include <string.h>

#include "base/shared.h"

/* About how many rows of the full picture a thread takes at a time. */
enum { BAND_ROWS = 32 };

typedef struct smoother {
    ARRAY(fine_pixel) small, lines; /* the picture between two stages, and a row for each thread */
    ARRAY(int) starts;
    ARRAY(float) weights;

    /* The stage in hand. */
    const cpu_pass *job;
    const smoothing_stage *stage;
    bool from_small, to_small;
    int source_size[2], small_stride, band_rows;
    int before, line_length; /* of a thread's row: the room to the left of its first pixel, and all of it */
    pair_taps across;
} smoother;

static void finish_smoother(void *block)
{
    smoother *self = block;
    ARRAY_FREE(self->small);
    ARRAY_FREE(self->lines);
    ARRAY_FREE(self->starts);
    ARRAY_FREE(self->weights);
}

static int first_tap(const smoothing_stage *stage, int pixel)
{
    return pixel * stage->stride / stage->parts + stage->first;
}

static float total_weight(const smoothing_stage *stage, int pixel, int taps)
{
    float total = 0;
    for (int tap = 0; tap < taps; tap++)
        total += smoothing_weight(stage, pixel, tap);
    return total;
}

static void set_pixel_weights(smoother *self, int pixel)
{
    const smoothing_stage *stage = self->stage;
    const int pair = pixel / 2, skipped = first_tap(stage, pixel) - self->starts.items[pair];
    const float total = total_weight(stage, pixel, stage->taps);
    float *weights = self->weights.items + (size_t)ROUND_DOWN(pair, 4) * self->across.taps * 8 + pixel % GROUP * 4;
    for (int tap = 0; tap < self->across.taps; tap++, weights += 4 * GROUP) {
        const bool own = tap >= skipped && tap < skipped + stage->taps;
        weights[0] = weights[1] = weights[2] = weights[3] =
            own ? smoothing_weight(stage, pixel, tap - skipped) / total : 0;
    }
}

static void plan_across(smoother *self)
{
    const smoothing_stage *stage = self->stage;
    const int width = ROUND_UP(stage->size[0], GROUP), pairs = MIN(GROUP * stage->parts, width) / 2;
    /* With an even number of parts, the two of a pair start on the same tap. */
    const int taps = stage->taps + (stage->parts % 2 ? stage->stride : 0);
    ARRAY_RESERVE(self->starts, (size_t)pairs);
    ARRAY_RESERVE(self->weights, (size_t)pairs * taps * 8);
    self->across = (pair_taps){self->starts.items, self->weights.items, taps, pairs, GROUP * stage->stride};
    for (int pair = 0; pair < pairs; pair++)
        self->starts.items[pair] = first_tap(stage, 2 * pair);
    for (int pixel = 0; pixel < 2 * pairs; pixel++)
        set_pixel_weights(self, pixel);
    self->before = ROUND_UP(-stage->first, GROUP);
    self->line_length = self->before + ROUND_UP(MAX(first_tap(stage, width) + taps, self->source_size[0]), GROUP);
    ARRAY_RESERVE(self->lines, (size_t)jobs_thread_count(self->job->pool) * self->line_length);
}

static const void *source_row(const smoother *self, int y)
{
    if (self->from_small)
        return self->small.items + (size_t)y * self->small_stride;
    return picture_row(self->job->what->inputs.items[0], y);
}

static void sum_rows(const smoother *self, fine_pixel *line, int y)
{
    const smoothing_stage *stage = self->stage;
    const filter_loops *loops = filter_loops_for(self->job);
    const int first = first_tap(stage, y), last_row = self->source_size[1] - 1;
    const int taps = stage->falloff > 0 ? stage->taps : MIN(stage->taps, last_row + 1 - first);
    const float total = total_weight(stage, y, taps);
    for (int tap = 0; tap < taps;) {
        const bool add = tap > 0;
        row_taps some = {0};
        for (; tap < taps; tap++) {
            const void *row = source_row(self, CLAMP(first + tap, 0, last_row));
            const bool again = some.count && some.rows[some.count - 1] == row;
            if (!again && some.count == MOST_ROW_TAPS)
                break;
            some.count += !again;
            some.rows[some.count - 1] = row;
            some.weights[some.count - 1] += smoothing_weight(stage, y, tap) / total;
        }
        if (self->from_small)
            loops->sum_fine_rows(line, &some, self->source_size[0]);
        else
            loops->sum_texel_rows(line, &some, self->job->out->opaque, add, self->source_size[0]);
    }
}

/* A cell that the picture ends in is filled up with its own mean, which that leaves as it is. */
static void pad_line(const smoother *self, fine_pixel *line)
{
    const int width = self->source_size[0];
    const int count = self->stage->falloff > 0 ? 1 : (width - 1) % self->stage->stride + 1;
    fine_pixel last = {0};
    for (int x = width - count; x < width; x++)
        for (int i = 0; i < 4; i++)
            last.channels[i] += line[x].channels[i] / (float)count;
    for (int x = -self->before; x < 0; x++)
        line[x] = line[0];
    for (int x = width; x < self->line_length - self->before; x++)
        line[x] = last;
}

static void smooth_band(void *context, size_t band, int worker)
{
    const smoother *self = context;
    const filter_loops *loops = filter_loops_for(self->job);
    const smoothing_stage *stage = self->stage;
    picture *out = self->job->out;
    fine_pixel *line = self->lines.items + (size_t)worker * self->line_length + self->before;
    const int top = (int)band * self->band_rows;
    for (int y = top; y < MIN(top + self->band_rows, stage->size[1]); y++) {
        if (y > top && stage->taps == 1 && y % stage->parts) {
            memcpy(picture_row(out, y), picture_row(out, y - 1), (size_t)out->width * sizeof(texel));
            continue;
        }
        sum_rows(self, line, y);
        pad_line(self, line);
        if (self->to_small)
            loops->resample_row(self->small.items + (size_t)y * self->small_stride, line, &self->across,
                                stage->size[0]);
        else
            loops->finish_row(picture_row(out, y), line, &self->across, out->opaque, out->width);
    }
}

void cpu_smooth(const cpu_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(smoother), finish_smoother);
    smoother *self = *job->kept;
    const int size[2] = {job->out->width, job->out->height};
    smoothing_stage stages[2];
    const int count = smoothing_stages((const smoothing *)job->what->details.items, size, stages);
    self->job = job;
    self->small_stride = ROUND_UP(stages[0].size[0], GROUP);
    if (count > 1)
        ARRAY_RESERVE(self->small, (size_t)self->small_stride * stages[0].size[1]);
    job->out->opaque = job->what->inputs.items[0]->opaque;
    for (int i = 0; i < count; i++) {
        self->stage = &stages[i];
        self->from_small = i > 0;
        self->to_small = i < count - 1;
        memcpy(self->source_size, i ? stages[0].size : size, sizeof size);
        self->band_rows = MAX(BAND_ROWS / stages[i].stride, 1);
        plan_across(self);
        jobs_run(job->pool, (size_t)(stages[i].size[1] + self->band_rows - 1) / self->band_rows, smooth_band, self);
    }
}
