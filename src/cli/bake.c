#include "commands.h"

#include "base/shared.h"
#include "edit/baking.h"
#include "edit/operations.h"
#include "progress.h"
#include "show/physics/setup.h"

static bool tell_progress(void *context, int64_t frames_done)
{
    (void)frames_done;
    progress_step(context);
    return true;
}

static bool bake_into(project *opened, baking_desc desc, const options *given, scrim_status *status)
{
    progress told = progress_start(desc.end - desc.start);
    desc.progress = tell_progress;
    desc.context = &told;
    baking *made = baking_run(&desc, status);
    const double seconds = progress_end(&told);
    if (!made)
        return false;
    problems warnings = {0};
    json_t *arguments = baking_arguments(made, doc_world(project_document(opened)));
    json_t *reply = operation_apply(opened, "bake", arguments, &(patch){0}, &warnings, status);
    const bool good = reply && project_save(opened, &warnings, status);
    problems_log(&warnings, &given->log);
    if (good)
        log_say(&given->log, LOG_INFO, "baked frames %lld:%lld into the layer \"%s\" in %.1f s", (long long)desc.start,
                (long long)desc.end, json_string_value(json_object_get(reply, "id")), seconds);
    problems_finish(&warnings);
    json_decref(reply);
    json_decref(arguments);
    baking_destroy(made);
    return good;
}

int command_bake(const options *given)
{
    baking_desc desc = {0};
    const int misused = read_frames_option(given, &desc.start, &desc.end);
    if (misused)
        return misused;
    project *opened = open_show(given, OPEN_TO_REPLACE);
    if (!opened)
        return EXIT_FAILURE;
    desc.snapshot = project_snapshot(opened);
    desc.folder = doc_folder(project_document(opened));
    desc.end = desc.end < 0 ? baking_default_end(desc.snapshot) : desc.end;
    scrim_status status;
    const bool good =
        (desc.start < desc.end || status_fail(&status, "--frames starts at %lld, but the show has %lld frames",
                                              (long long)desc.start, (long long)desc.end)) &&
        bake_into(opened, desc, given, &status);
    shared_release(desc.snapshot);
    project_destroy(opened);
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}
