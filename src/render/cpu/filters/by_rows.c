/* The filters that make each row straight from their inputs. Threads take bands of rows. */
#include "cpu/filters/filters.h"

#include "base/shared.h"

enum { BAND_ROWS = 32 };

typedef ARRAY(float) float_room;

static filter_row row_of(const cpu_pass *job, int y)
{
    const recipe *what = job->what;
    return (filter_row){what->inputs.items[0], what->inputs.count > 1 ? what->inputs.items[1] : NULL,
                        picture_row(job->out, y), y};
}

static int band_end(const cpu_pass *job, size_t band)
{
    return MIN(((int)band + 1) * BAND_ROWS, job->out->height);
}

static void run_bands(const cpu_pass *job, job_function *band)
{
    jobs_run(job->pool, (size_t)(job->out->height + BAND_ROWS - 1) / BAND_ROWS, band, (void *)job);
    job->out->opaque = job->what->inputs.items[0]->opaque;
}

static void recolor_band(void *context, size_t band, int worker)
{
    (void)worker;
    const cpu_pass *job = context;
    for (int y = (int)band * BAND_ROWS; y < band_end(job, band); y++) {
        const filter_row row = row_of(job, y);
        filter_loops_for(job)->recolor(&row, (const recolor_step *)job->what->details.items,
                                       job->what->details.count / sizeof(recolor_step));
    }
}

void cpu_recolor(const cpu_pass *job)
{
    run_bands(job, recolor_band);
    const recolor_step *steps = (const recolor_step *)job->what->details.items;
    for (size_t i = 0; i < job->what->details.count / sizeof *steps; i++)
        job->out->opaque &= recolor_keeps_alpha(steps[i].kind);
}

static void remap_band(void *context, size_t band, int worker)
{
    (void)worker;
    const cpu_pass *job = context;
    for (int y = (int)band * BAND_ROWS; y < band_end(job, band); y++) {
        const filter_row row = row_of(job, y);
        filter_loops_for(job)->remap(&row, (const remapping *)job->what->details.items);
    }
}

void cpu_remap(const cpu_pass *job)
{
    run_bands(job, remap_band);
}

static size_t plane_length(const cpu_pass *job)
{
    return (size_t)ROUND_UP(job->out->width, GROUP) + GROUP + GROUP;
}

static void edges_band(void *context, size_t band, int worker)
{
    const cpu_pass *job = context;
    const picture *input = job->what->inputs.items[0];
    float *room = ((float_room *)*job->kept)->items + (size_t)worker * 9 * plane_length(job) + GROUP;
    const int top = (int)band * BAND_ROWS;
    for (int y = top - 2; y < band_end(job, band); y++) {
        edge_rows around;
        for (int row = 0; row < 3; row++)
            for (int i = 0; i < 3; i++)
                around.planes[row][i] = room + (size_t)((y + row + 2) % 3 * 3 + i) * plane_length(job);
        filter_loops_for(job)->split_row(around.planes[2], picture_row(input, CLAMP(y + 1, 0, input->height - 1)),
                                         input->width);
        if (y < top)
            continue;
        const filter_row row = row_of(job, y);
        filter_loops_for(job)->edges(&row, &around, (const edging *)job->what->details.items);
    }
}

static void finish_room(void *block)
{
    ARRAY_FREE(*(float_room *)block);
}

void cpu_edges(const cpu_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(float_room), finish_room);
    ARRAY_RESERVE(*(float_room *)*job->kept, (size_t)jobs_thread_count(job->pool) * 9 * plane_length(job));
    run_bands(job, edges_band);
}
