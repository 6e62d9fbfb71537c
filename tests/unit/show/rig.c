#include "rig.h"

#include "base/shared.h"
#include "doc/edits.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "show/commands.h"

json_t *rig_parse(const char *inside)
{
    char *braced = text_format("{%s}", inside), *text = requoted(braced);
    scrim_status status;
    json_t *json = doc_json_parse(text, strlen(text), "test", &status);
    if (!json)
        fail_msg("%s", status.message);
    free(text);
    free(braced);
    return json;
}

static const asset *pretend_asset(const char *name)
{
    asset *made = shared_create(sizeof *made, NULL);
    char *end;
    int64_t frames = strtoll(name, &end, 10);
    *made = (asset){.kind = ASSET_STILL, .width = 16, .height = 16, .pixel_aspect = {1, 1}, .frame_count = 1};
    made->path = shared_attach_text(made, name);
    if (*end == '@') {
        made->kind = ASSET_VIDEO;
        made->frame_count = frames;
        made->time_unit = (rational){1, strtoll(end + 1, NULL, 10)};
        made->sound.channels = 2;
        made->sound.rate = 48000;
        made->sound.duration = (rational){frames, made->time_unit.den};
    }
    return made;
}

static const scrim_world *publish(rig *self)
{
    scrim_world *world = doc_world(self->doc);
    scrim_query *unread =
        scrim_query_create(world, (scrim_term[]){{"clip"}, {"scrim.asset", SCRIM_EXCLUDED}, {0}}, NULL);
    for (scrim_run run; scrim_query_next(unread, &run);) {
        for (size_t i = 0; i < run.count; i++) {
            scrim_entity each = scrim_run_entity(&run, i);
            ADD(world, each, clip_asset)->facts = pretend_asset(GET(world, each, clip)->media);
        }
    }
    scrim_query_destroy(unread);
    schedule_indexer_update(self->indexer);
    return ecs_snapshot(world);
}

rig *rig_create(const char *entities)
{
    rig *self = NEW(rig);
    self->doc = doc_create(&(doc_desc){.root_component = "timeline"});
    show_install(doc_world(self->doc), value_type_create);
    self->indexer = schedule_indexer_create(doc_world(self->doc));
    json_t *root = json_pack("{s:o}", "entities", rig_parse(entities));
    problems found = {0};
    doc_load(self->doc, root, &found);
    scrim_status status;
    if (!problems_pass(&found, &status))
        fail_msg("%s", status.message);
    problems_finish(&found);
    json_decref(root);
    const scrim_world *snapshot = publish(self);
    self->run = show_run_create(snapshot);
    shared_release(snapshot);
    return self;
}

void rig_destroy(rig *self)
{
    show_run_destroy(self->run);
    schedule_indexer_destroy(self->indexer);
    doc_destroy(self->doc);
    ARRAY_FREE(self->inputs);
    free(self);
}

void rig_edit(rig *self, const char *merge)
{
    json_t *given = rig_parse(merge);
    patch edit = {.steps = json_array()};
    scrim_status status;
    if (!doc_merge_steps(self->doc, given, NULL, edit.steps, &status) || !doc_apply(self->doc, &edit, NULL, &status))
        fail_msg("%s", status.message);
    json_decref(edit.steps);
    json_decref(given);
    const scrim_world *snapshot = publish(self);
    shared_release(show_run_rebase(self->run, snapshot));
    shared_release(snapshot);
}

void rig_say(rig *self, const char *command)
{
    char *name = text_copy(command), *line = strchr(name, '@'), *argument = strchr(name, ' ');
    if (line)
        *line++ = 0;
    if (argument)
        *argument++ = 0;
    show_input input;
    scrim_status status;
    if (command_input(rig_world(self), name, argument, line, &input, &status) != ECS_FOUND)
        fail_msg("%s", status.message);
    ARRAY_PUSH(self->inputs, input);
    free(name);
}

void rig_set(rig *self, const char *address, const char *json, int64_t fade_ticks)
{
    char *inside = text_format("'value': %s", json);
    json_t *holder = rig_parse(inside);
    show_input input = {.kind = INPUT_SET, .ticks = fade_ticks};
    scrim_field field;
    scrim_status status;
    if (ecs_address_find(rig_world(self), address, &input.entity, &input.place, &field, &status) != ECS_FOUND ||
        !value_read_live(rig_world(self), &field, &input.place, json_object_get(holder, "value"), address, &input.value,
                         &status))
        fail_msg("%s", status.message);
    ARRAY_PUSH(self->inputs, input);
    json_decref(holder);
    free(inside);
}

void rig_tick(rig *self, int count)
{
    for (int i = 0; i < count; i++) {
        show_run_tick(self->run, self->inputs.items, self->inputs.count);
        ARRAY_EACH (input, self->inputs)
            show_input_finish(input);
        self->inputs.count = 0;
    }
}

void rig_do(rig *self, const char *command)
{
    rig_say(self, command);
    rig_tick(self, 1);
}

scrim_world *rig_world(const rig *self)
{
    return show_run_world(self->run);
}

scrim_entity rig_entity(const rig *self, const char *id)
{
    return ecs_name_find(rig_world(self), id);
}

const transport *rig_transport(const rig *self, const char *id)
{
    return GET(rig_world(self), rig_entity(self, id), transport);
}

const scene_layer *rig_layer(const rig *self, const char *id)
{
    const scene_layer *found = NULL;
    ARRAY_EACH (each, show_run_scene(self->run)->layers)
        found = text_equal(each->id, id) ? each : found;
    return found;
}
