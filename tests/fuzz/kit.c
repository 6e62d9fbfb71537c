#include "kit.h"

#include <string.h>

#include "base/file.h"
#include "base/shared.h"
#include "rules/rules.h"
#include "show/compose.h"

void fuzz_each_message(const uint8_t *data, size_t size, bool (*take)(void *context, const uint8_t *bytes, size_t size),
                       void *context)
{
    for (const uint8_t *end = data + size; data < end;) {
        const uint8_t *next = memmem(data, (size_t)(end - data), FUZZ_SEPARATOR, strlen(FUZZ_SEPARATOR));
        const size_t length = (size_t)((next ? next : end) - data);
        uint8_t *own = memcpy(memory_resize(NULL, MAX(length, 1)), data, length);
        data = take(context, own, length) && next ? next + strlen(FUZZ_SEPARATOR) : end;
        free(own);
    }
}

bool fuzz_show_load(fuzz_show *self, const char *text, size_t size)
{
    *self = (fuzz_show){rules_document_create("/nonexistent")};
    self->indexer = schedule_indexer_create(doc_world(self->doc));
    scrim_status status;
    json_t *root = format_parse(&format_today, text, size, "entities", "show", &status);
    if (!root)
        return false;
    problems found = {0};
    doc_load(self->doc, root, &found);
    rules_review(self->doc, &found);
    const bool good = !found.errors;
    problems_finish(&found);
    json_decref(root);
    return good;
}

const char *fuzz_busy_text(void)
{
    static text_buffer text;
    const bool read = text.data || file_read(FUZZ_FOLDER "/busy.scrim", SIZE_MAX, &text, NULL);
    assert(read);
    return text.data;
}

fuzz_show *fuzz_busy_show(void)
{
    static fuzz_show show;
    const bool loaded = show.doc || fuzz_show_load(&show, fuzz_busy_text(), strlen(fuzz_busy_text()));
    assert(loaded);
    if (show.run)
        show_run_destroy(show.run);
    show.run = NULL;
    fuzz_show_tick(&show);
    return &show;
}

static void plan_pictures(const show_run *run)
{
    const scrim_world *world = show_run_world(run);
    composition composed = {0};
    entity_list views = {0};
    views_presented(world, &views);
    ARRAY_EACH (each, views)
        compose_shown(&composed, world, show_run_scene(run), *each);
    ARRAY_FREE(views);
    composition_finish(&composed);
}

void fuzz_show_tick(fuzz_show *self)
{
    problems found = {0};
    doc_follow_tables(self->doc, &found);
    problems_finish(&found);
    schedule_indexer_update(self->indexer);
    const scrim_world *snapshot = ecs_snapshot(doc_world(self->doc));
    if (self->run)
        shared_release(show_run_rebase(self->run, snapshot));
    else
        self->run = show_run_create(snapshot);
    shared_release(snapshot);
    show_run_tick(self->run, self->inputs.items, self->inputs.count);
    ARRAY_EACH (input, self->inputs)
        show_input_finish(input);
    self->inputs.count = 0;
}

void fuzz_show_play(fuzz_show *self)
{
    static const transport_command script[] = {
        {.verb = VERB_PLAY}, {.verb = VERB_GO},   {.verb = VERB_SEEK, .frame = 19},
        {.verb = VERB_PLAY}, {.verb = VERB_BACK},
    };
    for (size_t i = 0; i < COUNT_OF(script); i++) {
        ARRAY_PUSH(self->inputs, (show_input){.command = script[i]});
        fuzz_show_tick(self);
        if (i % 2)
            plan_pictures(self->run);
    }
}

void fuzz_show_finish(fuzz_show *self)
{
    if (self->run)
        show_run_destroy(self->run);
    schedule_indexer_destroy(self->indexer);
    doc_destroy(self->doc);
    ARRAY_FREE(self->inputs);
}

char *fuzz_show_text(const document *doc)
{
    return doc_text(doc, doc_entities(doc));
}

const scrim_world *fuzz_show_snapshot(void *self)
{
    return shared_retain(ecs_run_world_snapshot(show_run_world(((fuzz_show *)self)->run)));
}

bool fuzz_show_send(void *self, show_input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(((fuzz_show *)self)->inputs, inputs[i]);
    return true;
}
