#include "routes.h"

#include "base/shared.h"
#include "edit/operations.h"

/* What passes between a request's thread and the edit thread. JSON's counts are atomic, and it is never changed. */
typedef struct errand {
    const exchange *asked;
    const char *operation;
    json_t *arguments;
    patch how;
    const stage_moment *moment;

    json_t *reply; /* null after a failure */
    problems warnings;
    scrim_status status;
} errand;

static void run_errand(const exchange *asked, void (*job)(project *edited, void *context), errand work)
{
    work.asked = asked;
    work.how = (patch){.group = exchange_parameter(asked, "group"),
                       .transient = exchange_parameter(asked, "transient") != NULL};
    if (!exchange_author(asked, &work.how.author, &work.status)) {
        exchange_fail(asked, &work.status);
        return;
    }
    engine_edit(asked->running, job, &work);
    problems_log(&work.warnings, &asked->desc->log);
    if (work.reply && work.warnings.list.count) {
        json_t *texts = json_array();
        ARRAY_EACH (each, work.warnings.list)
            json_array_append_new(texts, doc_json_message(each->text));
        json_object_set_new(work.reply, "warnings", texts);
    }
    if (work.reply)
        exchange_reply_json(asked, 200, work.reply, 0);
    else
        exchange_fail(asked, &work.status);
    problems_finish(&work.warnings);
}

static void list_entities(project *edited, void *context)
{
    errand *work = context;
    document *doc = project_document(edited);
    work->reply = exchange_parameter(work->asked, "set") ? json_copy(doc_entities(doc)) : doc_effective_entities(doc);
}

void route_get_entities(exchange *asked)
{
    errand work = {asked};
    engine_read(asked->running, list_entities, &work);
    exchange_reply_json(asked, 200, work.reply, 2);
}

static void operate(project *edited, void *context)
{
    errand *work = context;
    work->reply = operation_apply_at(edited, work->moment, work->operation, work->arguments, &work->how,
                                     &work->warnings, &work->status);
}

static void run_operation(exchange *asked, const char *name)
{
    json_t *arguments = exchange_read_json(asked);
    stage_moment moment = {0};
    const scrim_world *lender = arguments && operation_sees_stage(name) ? engine_stage(asked->running, &moment) : NULL;
    if (arguments)
        run_errand(asked, operate, (errand){.operation = name, .arguments = arguments, .moment = &moment});
    stage_moment_finish(&moment);
    shared_release(lender);
    json_decref(arguments);
}

void route_patch_entities(exchange *asked)
{
    run_operation(asked, "merge");
}

void route_edit(exchange *asked)
{
    const char *name = exchange_part(asked, 1);
    if (operation_exists(name))
        run_operation(asked, name);
    else
        exchange_refuse(asked, 404, "there is no edit \"%s\"", name);
}

static void undo(project *edited, void *context)
{
    errand *work = context;
    work->reply = doc_undo(project_document(edited), work->how.author, &work->status) ? json_object() : NULL;
}

void route_undo(exchange *asked)
{
    run_errand(asked, undo, (errand){0});
}

static void redo(project *edited, void *context)
{
    errand *work = context;
    work->reply = doc_redo(project_document(edited), work->how.author, &work->status) ? json_object() : NULL;
}

void route_redo(exchange *asked)
{
    run_errand(asked, redo, (errand){0});
}

static void save(project *edited, void *context)
{
    errand *work = context;
    work->reply = project_save(edited, &work->warnings, &work->status) ? json_object() : NULL;
}

void route_save(exchange *asked)
{
    run_errand(asked, save, (errand){0});
}

static void drop_transient(project *edited, void *context)
{
    errand *work = context;
    doc_drop_transient(project_document(edited), work->how.author);
    work->reply = json_object();
}

void route_drop_transient(exchange *asked)
{
    run_errand(asked, drop_transient, (errand){0});
}
