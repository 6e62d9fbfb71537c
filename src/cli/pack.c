#include "commands.h"

#include "base/path.h"
#include "base/process.h"
#include "edit/fonts.h"
#include "edit/pack.h"

static bool note_progress(void *context, int64_t done, int64_t total, scrim_status *status)
{
    int64_t *told_tenths = context;
    const int64_t long_job_bytes = 500000000, tenths = total < long_job_bytes ? 0 : 10 * done / total;
    if (tenths > *told_tenths)
        fprintf(stderr, "copied %.1f of %.1f GB\n", (double)done / 1e9, (double)total / 1e9);
    *told_tenths = tenths;
    return !process_interrupted(0) || status_fail(status, "packing was interrupted, and nothing is left of it");
}

int command_pack(const options *given)
{
    if (!given->output)
        return usage_error(given, "scrim pack needs -o FOLDER");
    process_hold_interrupts();
    project *opened = open_show(given, OPEN_WITH_MEDIA);
    if (!opened)
        return EXIT_FAILURE;
    fonts_review(doc_world(project_document(opened)), doc_folder(project_document(opened)), &given->log);
    const pack_desc desc = {given->output, given->plugins.items, given->plugins.count,
                            given->log,    note_progress,        &(int64_t){0}};
    scrim_status status;
    const bool good = pack_show(opened, given->operands.items[0], &desc, &status);
    project_destroy(opened);
    for (size_t i = 0; good && i < given->plugins.count; i++)
        log_say(&given->log, LOG_INFO, "play it there with --plugin %s/%s", PACK_PLUGINS_FOLDER,
                path_name(given->plugins.items[i]));
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}
