#include "rules/operations.h"

#include <math.h>

#include "bakes.h"
#include "chain_edits.h"
#include "doc/edits.h"
#include "doc/paths.h"
#include "ecs/names.h"
#include "posing/calibrate.h"
#include "posing/reparenting.h"
#include "rules/steering.h"
#include "sampling.h"
#include "show/commands.h"
#include "show/components.h"
#include "show/physics/setup.h"
#include "time/arrange.h"
#include "time/ripple.h"

typedef struct operation {
    const document *doc;
    json_t *arguments;
    const patch *edit;
    json_t *reply;
    scrim_status *status;
    stage_state now;
    problems *warnings; /* may be null */
} operation;

static const char *text_argument(const operation *work, const char *name)
{
    const char *text = json_string_value(json_object_get(work->arguments, name));
    if (!text)
        status_set(work->status, "it needs \"%s\", as text", name);
    return text;
}

/* Leaves `number` as it is if an argument that is not `needed` is missing. */
static bool whole_argument(const operation *work, const char *name, bool needed, int64_t *number)
{
    const json_t *given = json_object_get(work->arguments, name);
    double value = json_number_value(given);
    if (!given && !needed)
        return true;
    if (!json_is_number(given) || value != floor(value) || fabs(value) > 2 * SHOW_LAST_FRAME)
        return status_fail(work->status, "it needs \"%s\", as a whole number", name);
    *number = (int64_t)value;
    return true;
}

static const json_t *ids_argument(const operation *work)
{
    const json_t *ids = json_object_get(work->arguments, "ids");
    bool good = json_array_size(ids) > 0 || status_fail(work->status, "it needs \"ids\", as a list of ids");
    for (size_t i = 0; good && i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        if (!id || !ecs_name_find(doc_world(work->doc), id).bits)
            good = id ? status_fail(work->status, "there is no entity \"%s\"", id)
                      : status_fail(work->status, "each of \"ids\" must be text");
    }
    return good ? ids : NULL;
}

/* Takes over the reference to `changes`, which is null after an error. */
static bool merge_changes(const operation *work, json_t *changes)
{
    const char *transient_author = !work->edit->transient ? NULL : work->edit->author ? work->edit->author : "";
    bool good = changes && doc_merge_steps(work->doc, changes, transient_author, work->edit->steps, work->status);
    json_decref(changes);
    return good;
}

static bool do_merge(const operation *work)
{
    return merge_changes(work, json_incref(work->arguments));
}

static bool do_delete(const operation *work)
{
    const json_t *ids = ids_argument(work);
    json_t *changes = ids ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(ids); i++)
        json_object_set_new(changes, json_string_value(json_array_get(ids, i)), json_null());
    return merge_changes(work, changes);
}

static bool do_rename(const operation *work)
{
    const char *id = text_argument(work, "id"), *to = id ? text_argument(work, "to") : NULL;
    return to && doc_rename_steps(work->doc, id, to, work->edit->steps, work->status);
}

static bool do_relink(const operation *work)
{
    json_t *paths = json_object_get(work->arguments, "paths");
    return json_object_size(paths) ? doc_relink_steps(work->doc, paths, work->edit->steps, work->status)
                                   : status_fail(work->status, "it needs \"paths\", from each old path to its new one");
}

static bool do_move(const operation *work)
{
    const json_t *ids = ids_argument(work);
    int64_t by = 0, tracks = 0;
    if (!ids || !whole_argument(work, "by", false, &by) || !whole_argument(work, "tracks", false, &tracks))
        return false;
    json_t *changes = by ? arrange_frames(work->doc, ids) : json_object();
    arrange_shift(changes, by);
    arrange_change_tracks(work->doc, ids, tracks, changes);
    return merge_changes(work, changes);
}

static bool do_trim(const operation *work)
{
    const char *id = text_argument(work, "id");
    int64_t span[2];
    return id && arrange_span(work->doc, id, span, work->status) && whole_argument(work, "start", false, &span[0]) &&
           whole_argument(work, "end", false, &span[1]) &&
           merge_changes(work, arrange_trim(work->doc, id, span[0], span[1], work->status));
}

/* Pastes with `changes`, which may be null, laid over the clipboard's entities. */
static bool paste_changed(const operation *work, json_t *clipboard, json_t *changes)
{
    json_t *over = json_pack("{s:O*}", "entities", changes), *changed = doc_json_merge(clipboard, over);
    json_t *ids = doc_paste_steps(work->doc, changed, work->edit->steps, work->status);
    const json_t *onto = json_object_get(work->arguments, "onto");
    bool good = ids && json_object_set_new(work->reply, "ids", ids) == 0 && (!onto || text_argument(work, "onto")) &&
                chains_adopt_steps(work->doc, changed, ids, json_string_value(onto), work->edit->steps, work->status);
    json_decref(changed);
    json_decref(over);
    return good;
}

static bool do_split(const operation *work)
{
    const char *id = text_argument(work, "id");
    int64_t span[2], frame;
    if (!id || !arrange_span(work->doc, id, span, work->status) || !whole_argument(work, "frame", true, &frame))
        return false;
    if (frame <= span[0] || frame >= span[1])
        return status_fail(work->status, "\"%s\" runs from frame %lld to %lld, so it cannot be split at %lld", id,
                           (long long)span[0], (long long)span[1], (long long)frame);
    json_t *ids = json_pack("[s]", id), *clipboard = doc_copy(work->doc, ids, work->status);
    json_t *second = arrange_trim(work->doc, id, frame, span[1], work->status);
    bool good = clipboard && paste_changed(work, clipboard, second) &&
                merge_changes(work, arrange_trim(work->doc, id, span[0], frame, work->status));
    json_decref(second);
    json_decref(clipboard);
    json_decref(ids);
    return good;
}

static json_t *copy_with_frames(const operation *work)
{
    const json_t *ids = ids_argument(work);
    json_t *clipboard = ids ? doc_copy(work->doc, ids, work->status) : NULL;
    if (clipboard)
        json_object_set_new(clipboard, "frames", arrange_frames(work->doc, ids));
    return clipboard;
}

static bool paste_at(const operation *work, json_t *clipboard)
{
    json_t *frames = json_deep_copy(json_object_get(clipboard, "frames"));
    int64_t earliest = arrange_earliest(frames), at = earliest;
    bool good = whole_argument(work, "at", false, &at);
    arrange_shift(frames, at - earliest);
    good = good && paste_changed(work, clipboard, at == earliest ? NULL : frames);
    json_decref(frames);
    return good;
}

static bool do_copy(const operation *work)
{
    json_t *clipboard = copy_with_frames(work);
    return clipboard && json_object_set_new(work->reply, "clipboard", clipboard) == 0;
}

static bool do_paste(const operation *work)
{
    json_t *clipboard = json_object_get(work->arguments, "clipboard");
    return json_is_object(clipboard) ? paste_at(work, clipboard)
                                     : status_fail(work->status, "it needs \"clipboard\", as copy gave it");
}

static bool do_duplicate(const operation *work)
{
    json_t *clipboard = copy_with_frames(work);
    bool good = clipboard && paste_at(work, clipboard);
    json_decref(clipboard);
    return good;
}

static bool stretch_arguments(const operation *work, ripple_stretch *stretch)
{
    const json_t *line = json_object_get(work->arguments, "timeline");
    if (line && !json_is_null(line) && !text_argument(work, "timeline"))
        return false;
    stretch->line = command_timeline(doc_world(work->doc), json_string_value(line), work->status);
    return stretch->line.bits && whole_argument(work, "at", true, &stretch->at) &&
           whole_argument(work, "frames", true, &stretch->frames) &&
           ((stretch->at >= 0 && stretch->frames > 0) ||
            status_fail(work->status, "\"at\" must be 0 or more, and \"frames\" 1 or more"));
}

static bool do_ripple_insert(const operation *work)
{
    ripple_stretch stretch;
    return stretch_arguments(work, &stretch) && merge_changes(work, ripple_insert(work->doc, stretch));
}

static bool do_ripple_delete(const operation *work)
{
    ripple_stretch stretch;
    if (!json_object_get(work->arguments, "ids"))
        return stretch_arguments(work, &stretch) && merge_changes(work, ripple_delete(work->doc, stretch, work->reply));
    if (json_object_size(work->arguments) > 1)
        return status_fail(work->status, "it takes either \"ids\", or \"at\", \"frames\" and \"timeline\"");
    const json_t *ids = ids_argument(work);
    return ids && merge_changes(work, ripple_delete_layers(work->doc, ids, work->reply, work->status));
}

static bool do_reparent(const operation *work)
{
    const json_t *ids = ids_argument(work), *to = json_object_get(work->arguments, "to");
    if (!ids || (!json_is_null(to) && !text_argument(work, "to")))
        return false;
    json_t *animated = json_array();
    json_object_set_new(work->reply, "animated", animated);
    return merge_changes(work, reparenting_changes(work->doc, ids, json_string_value(to), animated, work->status));
}

static bool do_calibrate(const operation *work)
{
    const char *id = text_argument(work, "id");
    return id && merge_changes(work, calibrate_changes(work->doc, id, work->reply, work->status));
}

static bool do_sample(const operation *work)
{
    int64_t start = 0;
    if (!whole_argument(work, "start", false, &start))
        return false;
    int64_t end = start + 1;
    return whole_argument(work, "end", false, &end) &&
           sampling_reply(work->doc, json_object_get(work->arguments, "addresses"), start, end, work->reply,
                          work->status);
}

static bool do_physics(const operation *work)
{
    int64_t start = 0, end = baking_default_end(doc_world(work->doc)), since = 0;
    if (!whole_argument(work, "start", false, &start) || !whole_argument(work, "end", false, &end) ||
        !whole_argument(work, "since", false, &since))
        return false;
    return json_object_get(work->arguments, "since")
               ? bakes_follow(work->doc, start, since, end, work->reply, work->status)
               : bakes_describe(work->doc, start, end, work->reply, work->status);
}

static bool do_bake(const operation *work)
{
    int64_t start = 0, end;
    if (!text_argument(work, "file") || !whole_argument(work, "start", false, &start) ||
        !whole_argument(work, "end", true, &end) ||
        !merge_changes(work, bakes_place(work->doc, work->arguments, start, end, work->reply, work->status)))
        return false;
    if (work->warnings)
        bakes_warn_of_jump(work->doc, json_string_value(json_object_get(work->reply, "id")), start, work->warnings);
    return true;
}

static bool do_drag(const operation *work)
{
    return merge_changes(work, steering_drag(work->doc, work->now, work->arguments, work->status));
}

static bool do_navigate(const operation *work)
{
    return merge_changes(work, steering_navigate(work->now, work->arguments, work->status));
}

typedef struct named_operation {
    const char *name;
    bool (*add_steps)(const operation *work);
    const char *const *arguments; /* null if they are not by name */
    bool sees_stage;
} named_operation;

static const named_operation operations[] = {
    {"merge", do_merge},
    {"delete", do_delete, SCRIM_NAMES("ids")},
    {"rename", do_rename, SCRIM_NAMES("id", "to")},
    {"relink", do_relink, SCRIM_NAMES("paths")},
    {"move", do_move, SCRIM_NAMES("ids", "by", "tracks")},
    {"trim", do_trim, SCRIM_NAMES("id", "start", "end")},
    {"split", do_split, SCRIM_NAMES("id", "frame")},
    {"ripple_insert", do_ripple_insert, SCRIM_NAMES("at", "frames", "timeline")},
    {"ripple_delete", do_ripple_delete, SCRIM_NAMES("ids", "at", "frames", "timeline")},
    {"duplicate", do_duplicate, SCRIM_NAMES("ids", "at", "onto")},
    {"copy", do_copy, SCRIM_NAMES("ids")},
    {"reparent", do_reparent, SCRIM_NAMES("ids", "to")},
    {"calibrate", do_calibrate, SCRIM_NAMES("id")},
    {"sample", do_sample, SCRIM_NAMES("addresses", "start", "end")},
    {"physics", do_physics, SCRIM_NAMES("start", "end", "since")},
    {"bake", do_bake, SCRIM_NAMES("file", "start", "end", "bodies", "joints")},
    {"drag", do_drag, SCRIM_NAMES("grip", "to", "snap"), true},
    {"navigate", do_navigate, SCRIM_NAMES("camera", "frame", "orbit", "pan", "zoom"), true},
    {"paste", do_paste, SCRIM_NAMES("clipboard", "at", "onto")},
};

static const named_operation *operation_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (text_equal(operations[i].name, name))
            return &operations[i];
    return NULL;
}

bool operation_exists(const char *name)
{
    return operation_named(name) != NULL;
}

bool operation_sees_stage(const char *name)
{
    return operation_exists(name) && operation_named(name)->sees_stage;
}

static bool knows_arguments(const named_operation *known, json_t *arguments, scrim_status *status)
{
    const char *name;
    json_t *value;
    json_object_foreach (known->arguments ? arguments : NULL, name, value) {
        text_guess guess = {.wanted = name};
        for (const char *const *each = known->arguments; *each; each++)
            text_guess_offer(&guess, *each);
        if (!text_equal(guess.best, name))
            return status_fail(status, "%s takes no \"%s\"; the nearest is \"%s\"", known->name, name, guess.best);
    }
    return true;
}

json_t *operation_apply_to(document *doc, const stage_moment *moment, const char *name, json_t *arguments,
                           const patch *how, problems *warnings, scrim_status *status)
{
    const named_operation *known = operation_named(name);
    if (!known) {
        status_set(status, "there is no edit \"%s\"", name);
        return NULL;
    }
    patch edit = *how;
    edit.steps = json_array();
    edit.report = json_object();
    operation work = {doc, arguments, &edit, edit.report, status, {doc_world(doc), moment}, warnings};
    bool good =
        knows_arguments(known, arguments, status) && known->add_steps(&work) && doc_apply(doc, &edit, warnings, status);
    json_decref(edit.steps);
    if (good)
        return work.reply;
    json_decref(work.reply);
    return NULL;
}
