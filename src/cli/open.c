#include "commands.h"

#include <string.h>

#include "base/shared.h"
#include "base/thread.h"
#include "edit/plugins.h"
#include "rules/pixels.h"
#include "rules/rules.h"
#include "show/physics/bake.h"
#include "show/stage.h"

/* A live show starts without a file that takes longer than this to read, and takes it in when it comes. */
static const int64_t live_media_patience_ns = 5 * NS_PER_SECOND;

static void warn_of_stale_bakes(project *opened, const logger *log)
{
    const scrim_world *snapshot = project_snapshot(opened);
    bakes_review(snapshot, log);
    shared_release(snapshot);
}

static bool load(project *opened, open_mode mode, bool resumes, problems *found)
{
    if (mode == OPEN_NOTHING)
        return true;
    if (!(mode == OPEN_LIVE || mode == OPEN_TO_EDIT || mode == OPEN_TO_REPLACE ? project_open_for_editing(opened, found)
                                                                               : project_read(opened, found)))
        return false;
    if (!found->errors)
        rules_review_outputs(project_document(opened), found);
    if (mode == OPEN_LIVE && !resumes)
        project_await_opening(opened, clock_now_ns() + live_media_patience_ns, found);
    else if (mode != OPEN_DOCUMENT && mode != OPEN_TO_EDIT)
        project_await_media(opened, mode == OPEN_LIVE ? clock_now_ns() + live_media_patience_ns : INT64_MAX, found);
    return !found->errors;
}

project *open_show(const options *given, open_mode mode)
{
    const char *path = given->operands.count ? given->operands.items[0] : NULL;
    project *opened = project_create(
        &(project_desc){.path = path, .live = mode == OPEN_LIVE || mode == OPEN_TO_REPLACE || mode == OPEN_TO_MEASURE});
    if (mode == OPEN_LIVE)
        pixels_limit_to_memory(project_document(opened));
    problems found = {0};
    scrim_status status;
    if (!plugins_load(opened, given->plugins.items, given->plugins.count, &status))
        problems_add(&found, LOG_ERROR, "%s", status.message);
    bool good = !found.errors && load(opened, mode, given->resume, &found);
    problems_log(&found, &given->log);
    problems_finish(&found);
    stage_review_meshes(doc_world(project_document(opened)), &given->log);
    if (good && (mode == OPEN_WITH_MEDIA || mode == OPEN_LIVE || mode == OPEN_TO_MEASURE))
        warn_of_stale_bakes(opened, &given->log);
    if (good)
        return opened;
    project_destroy(opened);
    return NULL;
}

int read_drawing_options(const options *given, presenter_desc *drawing)
{
    *drawing = (presenter_desc){.threads = (int)MAX(given->threads, 0), .log = given->log};
    if (render_backend_named(given->backend ? given->backend : "auto", &drawing->backend))
        return EXIT_SUCCESS;
    return usage_error(given, "--backend must be auto, cpu or gl, not \"%s\"", given->backend);
}

static bool parse_frames(const char *text, int64_t *first, int64_t *end)
{
    *first = 0;
    *end = -1;
    if (!text)
        return true;
    const char *colon = strchr(text, ':');
    char *before = text_format("%.*s", (int)strcspn(text, ":"), text);
    bool good = colon && (!*before || text_to_int(before, first)) && *first >= 0 &&
                (!colon[1] || (text_to_int(colon + 1, end) && *end > *first && (double)*end <= SHOW_LAST_FRAME));
    free(before);
    return good;
}

int read_frames_option(const options *given, int64_t *first, int64_t *end)
{
    if (parse_frames(given->frames, first, end))
        return EXIT_SUCCESS;
    return usage_error(given, "--frames needs A:B with 0 <= A < B, such as 0:300, not \"%s\"", given->frames);
}

int fail_with(const options *given, const scrim_status *status)
{
    log_say(&given->log, LOG_ERROR, "%s", status->message);
    return EXIT_FAILURE;
}
