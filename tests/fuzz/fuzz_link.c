/* What a peer says to a running show after its hello: text if it begins with a brace, and otherwise binary. There are
 * no sockets. The engine is slow to start, so it is kept, and each input begins by putting its show back. */
#include "kit.h"

#include <string.h>

#include "base/file.h"
#include "link/session.h"

FUZZ_WITH_JSON_MUTATOR

static link_venue venue = {.run = "fuzz"};
static json_t *first_entities;

int LLVMFuzzerInitialize(int *count, char ***words)
{
    (void)count;
    (void)words;
    static const server_desc desc;
    file_remove("a.scrim.journal");
    project *edited = project_create(&(project_desc){"a.scrim", .live = true});
    problems found = {0};
    const bool opened = file_replace("a.scrim", fuzz_busy_text(), strlen(fuzz_busy_text()), NULL) &&
                        project_open_for_editing(edited, &found);
    assert(opened);
    project_update(edited, &found);
    problems_finish(&found);
    first_entities = json_deep_copy(doc_entities(project_document(edited)));
    venue.desc = &desc;
    venue.running = engine_create(edited, &(presenter_desc){.threads = 1, .backend = BACKEND_CPU});
    engine_start(venue.running);
    return 0;
}

static void put_show_back(project *edited, void *context)
{
    (void)context;
    document *doc = project_document(edited);
    patch difference = {.steps = json_array(), .exact = true, .permanent = true};
    patch_add_difference(difference.steps, doc_entities(doc), first_entities);
    doc_apply(doc, &difference, NULL, NULL);
    json_decref(difference.steps);
}

static bool hear(void *context, const uint8_t *bytes, size_t size)
{
    link_session *session = context;
    scrim_status status;
    link_message heard;
    const bool good = size && *bytes == '{' ? session_hear_text(session, (const char *)bytes, size, &status)
                                            : link_message_parse(bytes, size, &heard, &status) &&
                                                  session_hear_binary(session, &heard, &status);
    link_queue said = {0};
    hub_take(session->peer, 0, &said);
    link_queue_finish(&said);
    return good;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char hello[] = "{\"hello\": 1, \"peer\": \"fuzz\"}";
    link_session session = {&venue};
    engine_edit(venue.running, put_show_back, NULL);
    const bool joined = hear(&session, (const uint8_t *)hello, strlen(hello));
    assert(joined);
    fuzz_each_message(data, size, hear, &session);
    session_end(&session);
    return 0;
}
