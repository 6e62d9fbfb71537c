#include "commands.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "doc/edits.h"
#include "ecs/names.h"
#include "show/schedule.h"

/* Takes over the steps. */
static void apply(project *made, json_t *steps, problems *found)
{
    scrim_status status;
    if (!doc_apply(project_document(made), &(patch){.steps = steps}, found, &status))
        problems_add(found, LOG_ERROR, "%s", status.message);
    json_decref(steps);
    project_await_media(made, INT64_MAX, found);
}

/* Returns the new layers' ids, in order. */
static json_t *add_clips(project *made, const options *given, problems *found)
{
    const document *doc = project_document(made);
    json_t *steps = json_array(), *ids = json_array(), *taken = json_object();
    for (size_t i = 1; i < given->operands.count; i++) {
        const char *path = given->operands.items[i], *name = path_name(path);
        char *media = path_relative(doc_folder(doc), path);
        char *stem = text_format("%.*s", (int)MIN((size_t)(path_extension(name) - name), strcspn(name, "%")), name);
        char *id = doc_free_id(doc, *stem ? stem : "clip", taken);
        if (text_is_utf8(media, strlen(media))) {
            patch_create(steps, id, json_pack("{s:{s:s}}", "clip", "media", media));
            json_array_append_new(ids, json_string(id));
            json_object_set_new(taken, id, json_true());
        } else {
            problems_add(found, LOG_ERROR, "%s: a show cannot name this file, as its name is not UTF-8", path);
        }
        free(id);
        free(stem);
        free(media);
    }
    json_decref(taken);
    apply(made, steps, found);
    return ids;
}

/* The rate of the first video that has a usual one, so that it plays frame for frame. */
static void adopt_rate(project *made, const json_t *ids, problems *found)
{
    const scrim_world *world = doc_world(project_document(made));
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const asset *facts =
            GET(world, ecs_name_find(world, json_string_value(json_array_get(ids, i))), clip_asset)->facts;
        if (facts->kind != ASSET_VIDEO || facts->starts)
            continue;
        rational fps = rational_make(facts->time_unit.den, facts->time_unit.num);
        if (rational_to_double(fps) < 23 || rational_to_double(fps) > 120 || (fps.den != 1 && fps.den != 1001))
            continue;
        json_t *steps = json_array();
        patch_set(steps, DOC_ROOT_ID, "timeline", "fps",
                  fps.den == 1 ? json_integer(fps.num) : json_sprintf("%lld/1001", (long long)fps.num));
        apply(made, steps, found);
        return;
    }
}

static void put_in_a_row(project *made, const json_t *ids, problems *found)
{
    const scrim_world *world = doc_world(project_document(made));
    json_t *steps = json_array();
    int64_t start = 0;
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        patch_set(steps, id, "layer", "start", json_integer(start));
        start += layer_duration(world, ecs_name_find(world, id));
    }
    apply(made, steps, found);
}

static void build(project *made, const options *given, problems *found)
{
    /* The wall stands on the floor. */
    json_t *wall = json_pack("{s:{s:[ii]}, s:{s:[ifi]}}", "screen", "resolution", 1920, 1080, "transform", "position",
                             0, 1.125, 0);
    json_t *root = json_pack("{s:{s:{s:{s:i}}, s:o, s:{s:{s:s}}}}", "entities", DOC_ROOT_ID, "timeline", "fps", 30,
                             "wall", wall, "main", "output", "screen", "wall");
    project_read_json(made, root, found);
    json_decref(root);
    json_t *ids = add_clips(made, given, found);
    if (!found->errors) {
        adopt_rate(made, ids, found);
        put_in_a_row(made, ids, found);
    }
    json_decref(ids);
}

int command_new(const options *given)
{
    const char *path = given->operands.items[0];
    project *made = project_create(&(project_desc){.path = path});
    problems found = {0};
    build(made, given, &found);
    char *text = doc_text(project_document(made), doc_entities(project_document(made)));
    scrim_status status;
    if (!found.errors && !file_create(path, text, strlen(text), &status))
        problems_add(&found, LOG_ERROR, "%s", status.message);
    if (!found.errors)
        problems_add(&found, LOG_INFO, "wrote %s", path);
    problems_log(&found, &given->log);
    int result = found.errors ? EXIT_FAILURE : EXIT_SUCCESS;
    problems_finish(&found);
    free(text);
    project_destroy(made);
    return result;
}
