#include "commands.h"

#include <string.h>

#include "base/file.h"
#include "base/process.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "engine/offline.h"
#include "engine/soundtrack.h"
#include "media/encoder.h"
#include "progress.h"
#include "rules/pixels.h"
#include "show/compose.h"
#include "show/schedule.h"

typedef struct render_job {
    encoder *writer;
    progress told;
    soundtrack *heard;
} render_job;

static bool is_not_media_of_the_show(const scrim_world *world, const char *path, scrim_status *status)
{
    file_stamp target = file_stamp_of(path);
    for (scrim_entity each = {0}; target.exists && (each = ecs_name_next(world, each)).bits;) {
        const clip_asset *known = GET(world, each, clip_asset);
        if (known && file_stamp_equal(file_stamp_of(known->facts->path), target))
            return status_fail(status, "%s is the media of \"%s\", and would be lost", path, ecs_name_of(world, each));
    }
    return true;
}

static bool choose_range(const scrim_world *world, offline_desc *desc, scrim_status *status)
{
    int64_t duration = timeline_duration(world, show_root(world));
    desc->end = desc->end < 0 ? duration : desc->end;
    return desc->first < desc->end || status_fail(status, "--frames starts at %lld, but the show has %lld frames",
                                                  (long long)desc->first, (long long)duration);
}

static bool write_sound(const render_job *job, const show_run *run, scrim_status *status)
{
    int count;
    const float *samples = soundtrack_mix_tick(job->heard, run, &count);
    return soundtrack_is_whole(job->heard, status) && encoder_write_sound(job->writer, samples, count, status);
}

/* A video gets no sound track unless the show has sound. */
static void choose_sound(const options *given, const scrim_world *world, encoder_desc *written)
{
    sound_format format = sound_format_of(world);
    if (!given->no_sound && encoder_takes_sound(given->output) &&
        (format.heard || !encoder_takes_pictures(given->output))) {
        written->sound_channels = format.channels;
        written->sound_rate = format.rate;
    }
}

static bool goes_on(scrim_status *status)
{
    return !process_interrupted(0) || status_fail(status, "the render was interrupted, and no file is changed");
}

static bool pass_tick(void *context, const show_run *run, int64_t number, bool is_near, scrim_status *status)
{
    const render_job *job = context;
    if (job->heard)
        soundtrack_skip_to(job->heard, number + !is_near);
    if (job->heard && is_near)
        soundtrack_mix_tick(job->heard, run, &(int){0});
    return goes_on(status);
}

static bool take_frame(void *context, const show_run *run, const picture *frame, scrim_status *status)
{
    render_job *job = context;
    if (!goes_on(status))
        return false;
    progress_step(&job->told);
    return (!frame || encoder_write(job->writer, frame, status)) && (!job->heard || write_sound(job, run, status));
}

static bool render(const options *given, const scrim_world *world, offline_desc *desc, scrim_status *status)
{
    bool drawn = encoder_takes_pictures(given->output);
    if ((drawn && !view_choose(world, given->view, "--view", &desc->view, status)) ||
        !pixels_view_fits(world, desc->view, status) || !choose_range(world, desc, status) ||
        !is_not_media_of_the_show(world, given->output, status))
        return false;
    int size[2] = {0};
    view_size(world, desc->view, size);
    encoder_desc written = {.path = given->output,
                            .codec = given->codec,
                            .width = size[0],
                            .height = size[1],
                            .fps = show_fps(world),
                            .first_frame = desc->first,
                            .frame_count = offline_tick_count(world, desc),
                            .opaque = drawn && view_is_opaque(world, desc->view),
                            .threads = desc->drawing.threads};
    choose_sound(given, world, &written);
    bool to_file = !text_equal(given->output, "-");
    if (to_file) /* a pipe has nothing to tidy, and may be stuck */
        process_hold_interrupts();
    render_job job = {encoder_open(&written, status), progress_start(written.frame_count)};
    if (!job.writer)
        return false;
    job.heard = written.sound_channels
                    ? soundtrack_create(written.sound_rate, written.sound_channels, false, given->log)
                    : NULL;
    desc->has_sound = job.heard;
    desc->pass = pass_tick;
    desc->take = take_frame;
    desc->context = &job;
    bool good = offline_render(world, desc, status);
    soundtrack_destroy(job.heard);
    if (good)
        good = encoder_finish(job.writer, status);
    else
        encoder_abandon(job.writer);
    double seconds = progress_end(&job.told);
    if (good)
        log_say(&given->log, LOG_INFO, "rendered %lld frame%s to %s in %.2f s (%.1f fps)", (long long)job.told.done,
                job.told.done == 1 ? "" : "s", to_file ? given->output : "standard output", seconds,
                (double)job.told.done / seconds);
    return good;
}

bool render_project(const options *given, project *opened, offline_desc *desc, scrim_status *status)
{
    const scrim_world *snapshot = project_snapshot(opened);
    desc->drawing.show_folder = doc_folder(project_document(opened));
    desc->has_plugins = given->plugins.count > 0;
    const bool good = render(given, snapshot, desc, status);
    shared_release(snapshot);
    return good;
}

int command_render(const options *given)
{
    scrim_status status;
    offline_desc desc = {.hold = MAX(given->hold, 0)};
    if (!given->output)
        return usage_error(given, "scrim render needs -o FILE");
    const int misused = read_frames_option(given, &desc.first, &desc.end);
    if (misused)
        return misused;
    if (!encoder_check(given->output, given->codec, &status))
        return usage_error(given, "%s", status.message);
    if (given->no_sound && !encoder_takes_pictures(given->output))
        return usage_error(given, "--no-sound leaves nothing to write to %s", given->output);
    if (text_equal(given->output, "-") && process_is_terminal(1))
        return usage_error(given, "-o - writes raw pixels, so send it to a pipe or a file");
    int result = read_drawing_options(given, &desc.drawing);
    project *opened = result ? NULL : open_show(given, OPEN_WITH_MEDIA);
    if (!opened)
        return result ? result : EXIT_FAILURE;
    result = render_project(given, opened, &desc, &status) ? EXIT_SUCCESS : fail_with(given, &status);
    project_destroy(opened);
    return result;
}
