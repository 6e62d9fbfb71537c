/* The commands that only read: check, dump and schema. */
#include "commands.h"

#include "doc/value.h"
#include "edit/fonts.h"
#include "edit/hap_advice.h"
#include "show/schedule.h"

/* Takes over the text. */
static int print(const options *given, char *text)
{
    scrim_status status;
    bool good = (fputs(text, stdout) >= 0 && fflush(stdout) == 0) || status_errno(&status, "cannot write the output");
    free(text);
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}

static void advise_hap(const scrim_world *world, const options *given)
{
    hap_advice_list advised = hap_advise(world);
    ARRAY_EACH (each, advised)
        log_say(&given->log, LOG_INFO, "%s (%s, %d x %d) would gain from HAP: %s", each->media, each->source->codec,
                each->source->width, each->source->height, each->reason);
    if (advised.count)
        log_say(&given->log, LOG_INFO, "to convert %s, run: scrim transcode %s", advised.count == 1 ? "it" : "them",
                given->operands.items[0]);
    ARRAY_FREE(advised);
}

int command_check(const options *given)
{
    project *opened = open_show(given, OPEN_WITH_MEDIA);
    if (!opened)
        return EXIT_FAILURE;
    const scrim_world *world = doc_world(project_document(opened));
    fonts_review(world, doc_folder(project_document(opened)), &given->log);
    advise_hap(world, given);
    size_t layers = scrim_component_count(world, COMPONENT(layer));
    log_say(&given->log, LOG_INFO, "%s can be played: %zu layer%s, %lld frames at %g fps", given->operands.items[0],
            layers, layers == 1 ? "" : "s", (long long)timeline_duration(world, show_root(world)),
            rational_to_double(show_fps(world)));
    project_destroy(opened);
    return EXIT_SUCCESS;
}

int command_dump(const options *given)
{
    project *opened = open_show(given, OPEN_DOCUMENT);
    if (!opened)
        return EXIT_FAILURE;
    json_t *entities = doc_effective_entities(project_document(opened));
    int result = print(given, doc_text(project_document(opened), entities));
    json_decref(entities);
    project_destroy(opened);
    return result;
}

int command_schema(const options *given)
{
    project *opened = open_show(given, OPEN_NOTHING);
    if (!opened)
        return EXIT_FAILURE;
    json_t *schema = value_schema(doc_world(project_document(opened)));
    text_buffer text = {0};
    doc_json_write(&text, schema, 4, 0);
    text_add(&text, "\n");
    json_decref(schema);
    project_destroy(opened);
    return print(given, text_take(&text));
}
