/* Edits of a running show, each as [NAME, ARGUMENTS] or with a third item, transient. One that is refused changes
 * nothing, what is saved can be opened, and undoing them all gives the show back. */
#include "kit.h"

#include <string.h>

#include "rules/operations.h"

FUZZ_WITH_JSON_MUTATOR

static bool edit(void *context, const uint8_t *bytes, size_t size)
{
    fuzz_show *show = context;
    scrim_status status;
    json_t *asked = doc_json_parse((const char *)bytes, size, "edit", &status);
    const char *name = json_string_value(json_array_get(asked, 0));
    if (name && operation_exists(name) && json_array_size(asked) > 1) {
        json_t *before = json_copy(doc_entities(show->doc));
        const patch how = {.transient = json_array_size(asked) > 2};
        json_t *reply =
            operation_apply_to(show->doc, &stage_at_rest, name, json_array_get(asked, 1), &how, NULL, &status);
        assert((reply && !how.transient) || json_equal(before, doc_entities(show->doc)));
        json_decref(reply);
        json_decref(before);
        fuzz_show_tick(show);
    }
    json_decref(asked);
    return true;
}

static void reopen(const document *doc)
{
    fuzz_show again;
    char *text = fuzz_show_text(doc);
    const bool loaded = fuzz_show_load(&again, text, strlen(text));
    assert(loaded);
    fuzz_show_finish(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_show *show = fuzz_busy_show();
    json_t *first = json_copy(doc_entities(show->doc));
    ARRAY_PUSH(show->inputs, (show_input){.command.verb = VERB_PLAY});
    fuzz_each_message(data, size, edit, show);
    if (!json_equal(first, doc_entities(show->doc))) {
        fuzz_show_play(show);
        reopen(show->doc);
    }
    doc_drop_transient(show->doc, "");
    while (doc_undo(show->doc, "", NULL))
        continue;
    fuzz_show_tick(show);
    assert(json_equal(first, doc_entities(show->doc)));
    json_decref(first);
    return 0;
}
