/* A file is transcoded by rendering a show that has only it, so it comes out as Scrim would have played it. */
#include "commands.h"

#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/shared.h"
#include "doc/paths.h"
#include "edit/hap_advice.h"
#include "media/encoder.h"
#include "media/pattern.h"
#include "media/probe.h"
#include "show/schedule.h"

static const rational usual_sequence_rate = {30, 1};

/* Beside the file: a.mp4 gives a.hap.mov, and f%04d.png gives f.hap.mov. */
static char *name_for(const char *path)
{
    name_pattern numbered;
    const char *end = pattern_find(path, &numbered) ? numbered.mark : path_extension(path);
    return text_format("%.*s%s.hap.mov", (int)(end - path), path, end == path_name(path) ? "frames" : "");
}

/* As it is seen, to the nearest of HAP's blocks. */
static void choose_size(const asset *source, int size[2], const logger *log)
{
    const double stored[2] = {source->width * rational_to_double(source->pixel_aspect), source->height};
    for (int i = 0; i < 2; i++)
        size[i] = 4 * (int)MAX(lround(stored[(i + source->orientation.quarter_turns) % 2] / 4), 1);
    if ((int64_t)size[0] * size[1] != (int64_t)source->width * source->height)
        log_say(log, LOG_INFO, "%s becomes %d x %d, as HAP has square pixels in blocks of 4", source->path, size[0],
                size[1]);
}

static json_t *choose_rate(const asset *source, rational of_sequences)
{
    if (source->starts)
        return json_integer(MAX(lround(asset_mean_rate(source)), 1));
    const rational rate =
        source->kind == ASSET_SEQUENCE ? of_sequences : rational_make(source->time_unit.den, source->time_unit.num);
    return json_sprintf("%lld/%lld", (long long)rate.num, (long long)rate.den);
}

static json_t *show_of(const asset *source, rational sequence_rate, const logger *log)
{
    int size[2];
    choose_size(source, size, log);
    json_t *mixer = source->sound.channels
                        ? json_pack("{s:i, s:i}", "channels", source->sound.channels, "rate", source->sound.rate)
                        : json_object();
    return json_pack("{s:{s:{s:{s:o}, s:o}, s:{s:{s:[ii], s:[iiii]}}, s:{s:{s:o, s:s}}}}", "entities", DOC_ROOT_ID,
                     "timeline", "fps", choose_rate(source, sequence_rate), "mixer", mixer, "wall", "screen",
                     "resolution", size[0], size[1], "background", 0, 0, 0, source->opaque, "source", "clip", "media",
                     doc_json_message(source->path), "fit", "stretch");
}

static bool transcode(const options *given, const asset *source, rational sequence_rate, const char *to,
                      scrim_status *status)
{
    options rendering = *given;
    rendering.output = to;
    rendering.codec = given->codec ? given->codec : source->opaque ? "hap" : "hap_alpha";
    project *made = project_create(&(project_desc){0});
    json_t *root = show_of(source, sequence_rate, &given->log);
    problems found = {0};
    if (project_read_json(made, root, &found))
        project_await_media(made, INT64_MAX, &found);
    offline_desc desc = {.end = -1, .drawing = {.threads = (int)MAX(given->threads, 0), .backend = BACKEND_CPU}};
    const bool good = problems_pass(&found, status) && render_project(&rendering, made, &desc, status);
    problems_finish(&found);
    json_decref(root);
    project_destroy(made);
    return good;
}

static bool transcode_file(const options *given, const char *path, scrim_status *status)
{
    const asset *source = media_probe(path, status);
    if (!source)
        return status_prefix(status, "%s", path);
    char *to = given->output ? text_copy(given->output) : name_for(path);
    bool good = source->kind == ASSET_VIDEO || source->kind == ASSET_SEQUENCE ||
                status_fail(status, "%s is a %s, which has nothing to gain from HAP", path,
                            source->kind == ASSET_STILL ? "still" : "sound");
    good = good && (given->output || !file_stamp_of(to).exists ||
                    status_fail(status, "%s exists already, and is left as it is; -o replaces a file", to));
    good = good && transcode(given, source, usual_sequence_rate, to, status);
    free(to);
    shared_release(source);
    return good;
}

/* Never over a file that is there: a.mp4 and a.mkv may both be in the show. */
static char *free_name_for(const char *folder, const char *media)
{
    char *name = name_for(media), *stem = text_format("%.*s", (int)(strlen(name) - strlen(".hap.mov")), name);
    for (int number = 2;; number++) {
        char *path = path_join(folder, name);
        const bool taken = file_stamp_of(path).exists;
        free(path);
        if (!taken)
            break;
        free(name);
        name = text_format("%s-%d.hap.mov", stem, number);
    }
    free(stem);
    return name;
}

/* The show is saved after each, so that an interruption loses only the file in hand. */
static bool replace_in_show(const options *given, project *opened, const hap_advice *advice, scrim_status *status)
{
    document *doc = project_document(opened);
    char *name = free_name_for(doc_folder(doc), advice->media), *to = path_join(doc_folder(doc), name);
    json_t *new_paths = json_pack("{s:s}", advice->media, name);
    const patch edit = {.steps = json_array()};
    const bool good = transcode(given, advice->source, show_fps(doc_world(doc)), to, status) &&
                      doc_relink_steps(doc, new_paths, edit.steps, status) && doc_apply(doc, &edit, NULL, status) &&
                      project_save(opened, NULL, status);
    json_decref(edit.steps);
    json_decref(new_paths);
    free(to);
    free(name);
    return good;
}

static int transcode_show(const options *given)
{
    project *opened = open_show(given, OPEN_TO_REPLACE);
    if (!opened)
        return EXIT_FAILURE;
    const scrim_world *before = project_snapshot(opened);
    hap_advice_list advised = hap_advise(before);
    scrim_status status;
    bool good = true;
    size_t count = 0;
    ARRAY_EACH (each, advised) {
        if (each->obstacle)
            log_say(&given->log, LOG_WARNING, "%s is left as it is: %s", each->media, each->obstacle);
        else
            count += good = good && replace_in_show(given, opened, each, &status);
    }
    log_say(&given->log, LOG_INFO, "%s now plays %zu more file%s as HAP", given->operands.items[0], count,
            count == 1 ? "" : "s");
    ARRAY_FREE(advised);
    shared_release(before);
    project_destroy(opened);
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}

int command_transcode(const options *given)
{
    const bool is_show = text_equal(path_extension(given->operands.items[0]), ".scrim");
    scrim_status status;
    if (given->codec && (!text_starts_with(given->codec, "hap") || !encoder_check("a.mov", given->codec, &status)))
        return usage_error(given, "--codec must be hap, hap_alpha or hap_q, not \"%s\"", given->codec);
    if (given->output && (is_show || given->operands.count > 1 || !encoder_check(given->output, "hap", &status)))
        return usage_error(given, "-o names a .mov file for one video");
    if (is_show)
        return given->operands.count == 1 ? transcode_show(given)
                                          : usage_error(given, "give one show, or any number of videos");
    ARRAY_EACH (each, given->operands)
        if (!transcode_file(given, *each, &status))
            return fail_with(given, &status);
    return EXIT_SUCCESS;
}
