/* Lasting edits. An edit is carried out, checked and recorded, and if any of that fails it is carried out backwards. No
 * snapshot is taken meanwhile, so nobody sees a part of one. */
#include "model/model.h"

#include "model/steps.h"

typedef struct edit {
    document *self;
    rewriter cleaner;
    step_runner runner;
    json_t *lifted;  /* transient values, out of the way so that the lasting ones are checked on their own */
    json_t *deleted; /* for each deletion rule, its `ids` */
    problems found;
    template_set old_templates;
    bool templates_replaced;
} edit;

static void touch_instances(document *self, const template_set *other)
{
    record *each;
    for (size_t cursor = 0; (each = map_next(&self->records, &cursor));) {
        const char *name = templates_name_in(each->values);
        if (name && !json_equal(json_object_get(other->by_name, name), json_object_get(self->templates.by_name, name)))
            record_touch(self, each, false);
    }
}

static void replace_templates(edit *work)
{
    work->old_templates = work->self->templates;
    work->self->templates = templates_load(work->self, &work->found);
    work->templates_replaced = true;
    touch_instances(work->self, &work->old_templates);
}

static bool run_steps(edit *work, const json_t *steps, scrim_status *status)
{
    document *self = work->self;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        step each;
        if (!step_parse(json_array_get(steps, i), &each, status))
            return false;
        if (each.new_id && (text_equal(each.id, DOC_ROOT_ID) || text_equal(each.new_id, DOC_ROOT_ID)))
            return status_fail(status, "the id \"%s\" belongs to the show itself", DOC_ROOT_ID);
        bool renames = each.new_id && json_object_get(self->entities, each.id);
        if (!step_run(&work->runner, json_array_get(steps, i), status))
            return false;
        transient_lift(self, each.id, work->lifted);
        record_touch(self, record_for(self, each.id), false);
        if (renames) {
            transient_lift(self, each.new_id, work->lifted);
            record_swap_ids(self, each.id, each.new_id);
        }
    }
    return true;
}

/* Reads the steps so far into the world, having noted what they delete while the world still knows what that was. */
static void project_noting_deletions(edit *work)
{
    document *self = work->self;
    ARRAY_EACH (each, self->pending) {
        bool deleted = (*each)->lasting && !json_object_get(self->entities, (*each)->id);
        for (size_t i = 0; deleted && i < self->deletion_rules.count; i++) {
            if (!scrim_get(self->world, (*each)->entity, self->deletion_rules.items[i].component))
                continue;
            (*each)->ruled = true;
            json_object_set(json_array_get(work->deleted, i), (*each)->id, (*each)->values);
        }
    }
    project_pending(self, &work->found);
}

static void delete_orphans(edit *work)
{
    document *self = work->self;
    while (!work->found.errors) {
        json_t *steps = json_array();
        ARRAY_EACH (each, self->noted)
            if ((*each)->disowned && !(*each)->owners && json_object_get(self->entities, (*each)->id))
                patch_destroy(steps, (*each)->id);
        size_t count = json_array_size(steps);
        run_steps(work, steps, NULL);
        json_decref(steps);
        if (!count)
            return;
        project_noting_deletions(work);
    }
}

static void follow_deletion_rules(edit *work, json_t *report)
{
    document *self = work->self;
    for (size_t i = 0; i < self->deletion_rules.count && !work->found.errors; i++) {
        if (!json_object_size(json_array_get(work->deleted, i)))
            continue;
        doc_deletion deletion = {self, json_array_get(work->deleted, i), json_array(), &work->found, report};
        self->deletion_rules.items[i].add_steps(&deletion);
        run_steps(work, deletion.steps, NULL);
        project_pending(self, &work->found);
        json_decref(deletion.steps);
    }
    ARRAY_EACH (each, self->noted) {
        if (!(*each)->ruled)
            continue;
        (*each)->ruled = false;
        rules_check_references_to(self, *each, &work->found);
    }
}

static void roll_back(edit *work)
{
    document *self = work->self;
    json_t *steps = steps_reversed(work->runner.inverse);
    step_runner forward = work->runner;
    work->runner = (step_runner){.entities = self->entities};
    run_steps(work, steps, NULL);
    work->runner = forward;
    json_decref(steps);
    if (work->templates_replaced) {
        template_set refused = self->templates;
        self->templates = work->old_templates;
        work->old_templates = refused;
        touch_instances(self, &refused);
    }
    problems known = {0};
    project_pending(self, &known);
    problems_finish(&known);
}

static void edit_begin(edit *work, document *self, bool lenient)
{
    *work = (edit){.self = self, .cleaner = rewriter_to_clean(self->world), .lifted = json_object()};
    work->deleted = json_array();
    for (size_t i = 0; i < self->deletion_rules.count; i++)
        json_array_append_new(work->deleted, json_object());
    work->runner = (step_runner){self->entities, &work->cleaner, lenient, json_array(), json_array()};
    problems known = {0};
    doc_follow_tables(self, &known);
    problems_finish(&known);
}

/* Returns the inverse if the edit stands, and otherwise null. */
static json_t *edit_end(edit *work, bool good, const char *author, problems *warnings)
{
    if (!good)
        roll_back(work);
    transient_restore(work->self, work->lifted, good ? author : NULL);
    record_collect(work->self);
    problems_move(&work->found, warnings);
    templates_finish(&work->old_templates);
    json_decref(work->lifted);
    json_decref(work->deleted);
    json_decref(work->runner.done);
    if (good)
        return work->runner.inverse;
    json_decref(work->runner.inverse);
    return NULL;
}

static json_t *carry_out(document *self, const patch *given, bool lenient, problems *warnings, scrim_status *status)
{
    edit work;
    edit_begin(&work, self, lenient);
    bool good = limits_admit_steps(self, given->steps, status) && run_steps(&work, given->steps, status);
    if (good) {
        const json_t *files = templates_files(self);
        if (files != self->templates.files && !json_equal(files, self->templates.files))
            replace_templates(&work);
        if (given->exact) {
            project_pending(self, &work.found);
        } else {
            project_noting_deletions(&work);
            delete_orphans(&work);
            follow_deletion_rules(&work, given->report);
        }
        good = problems_pass(&work.found, status) && declared_fit(self, status);
    }
    if (good && self->recorder.record && json_array_size(work.runner.done))
        good = self->recorder.record(self->recorder.context, work.runner.done, status);
    if (good)
        streams_end_named(self, given);
    return edit_end(&work, good, given->author, good ? warnings : NULL);
}

bool doc_apply(document *self, const patch *edit_given, problems *warnings, scrim_status *status)
{
    patch given = *edit_given;
    given.author = given.author ? given.author : "";
    if (given.transient)
        return transient_apply(self, &given, warnings, status);
    json_t *inverse = carry_out(self, &given, false, warnings, status);
    if (!inverse)
        return false;
    if (json_array_size(inverse) && !given.permanent)
        history_add(&self->past, given.author, given.group, inverse);
    json_decref(inverse);
    return true;
}

static bool turn(document *self, const char *author, history_side side, scrim_status *status)
{
    const char *verb = side == HISTORY_UNDO ? "undo" : "redo";
    author = author ? author : "";
    const json_t *stored = history_peek(&self->past, author, side);
    if (!stored)
        return status_fail(status, "there is nothing to %s", verb);
    scrim_status cause = {0};
    patch back = {.steps = steps_reversed(stored), .author = author, .exact = true};
    json_t *inverse = carry_out(self, &back, true, NULL, &cause);
    json_decref(back.steps);
    if (inverse || cause.code == SCRIM_BAD_INPUT)
        history_turn(&self->past, author, side, inverse);
    if (inverse) {
        json_decref(inverse);
        return true;
    }
    if (status)
        *status = cause;
    return status_prefix(status, "cannot %s%s", verb,
                         cause.code == SCRIM_BAD_INPUT ? " that edit after later ones, so it is skipped" : "");
}

bool doc_undo(document *self, const char *author, scrim_status *status)
{
    return turn(self, author, HISTORY_UNDO, status);
}

bool doc_redo(document *self, const char *author, scrim_status *status)
{
    return turn(self, author, HISTORY_REDO, status);
}

bool doc_follow_templates(document *self, problems *found)
{
    if (!templates_changed_on_disk(&self->templates, self->folder))
        return false;
    edit work;
    edit_begin(&work, self, false);
    replace_templates(&work);
    ARRAY_EACH (each, self->pending)
        transient_lift(self, (*each)->id, work.lifted);
    if (!work.found.errors)
        project_pending(self, &work.found);
    json_decref(edit_end(&work, !work.found.errors, NULL, found));
    return true;
}
