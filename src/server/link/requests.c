/* What each request does. */
#include "link/session.h"

#include <math.h>

#include "base/shared.h"
#include "doc/declared.h"
#include "edit/operations.h"
#include "edit/overrides.h"
#include "routes.h"
#include "show/commands.h"
#include "show/generators.h"

typedef struct errand {
    link_request *asked;
    json_t *(*run)(project *edited, link_request *asked);
    json_t *reply;
} errand;

static json_t *empty_if(bool good)
{
    return good ? json_object() : NULL;
}

static json_t *operate(project *edited, link_request *asked)
{
    /* The document keeps parts of these, and JSON's counts are best left to one thread. */
    json_t *arguments = asked->arguments ? json_deep_copy(asked->arguments) : json_object();
    json_t *reply = operation_apply_at(edited, asked->moment, asked->name, arguments, &asked->how, &asked->warnings,
                                       &asked->status);
    json_t *copy = json_deep_copy(reply);
    json_decref(arguments);
    json_decref(reply);
    return copy;
}

static json_t *undo(project *edited, link_request *asked)
{
    return empty_if(doc_undo(project_document(edited), asked->how.author, &asked->status));
}

static json_t *redo(project *edited, link_request *asked)
{
    return empty_if(doc_redo(project_document(edited), asked->how.author, &asked->status));
}

static json_t *drop_transient(project *edited, link_request *asked)
{
    pushing_drop(edited, asked->session->streamer);
    doc_drop_transient(project_document(edited), asked->how.author);
    return json_object();
}

static json_t *save(project *edited, link_request *asked)
{
    return empty_if(project_save(edited, &asked->warnings, &asked->status));
}

static json_t *declare(project *edited, link_request *asked)
{
    const char *name = json_string_value(json_object_get(asked->arguments, "name"));
    if (!name)
        return empty_if(status_fail(&asked->status, "declare needs a \"name\""));
    json_t *table = json_deep_copy(asked->arguments);
    json_object_del(table, "name");
    bool good = doc_declare(project_document(edited), name, table, &asked->warnings, &asked->status);
    json_decref(table);
    return empty_if(good);
}

static void run_errand(project *edited, void *context)
{
    errand *work = context;
    link_request *asked = work->asked;
    if (hub_check(asked->session->peer, asked->expected, &asked->status))
        work->reply = work->run(edited, asked);
    if (work->reply)
        asked->made = hub_note_made(asked->session->peer, asked->expected, asked->ticket);
}

static json_t *edit(link_request *asked, json_t *(*run)(project *edited, link_request *asked))
{
    engine *running = asked->session->venue->running;
    stage_moment moment = {0};
    const scrim_world *lender = operation_sees_stage(asked->name) ? engine_stage(running, &moment) : NULL;
    errand work = {asked, run};
    asked->moment = &moment;
    engine_edit(running, run_errand, &work);
    asked->moment = NULL;
    stage_moment_finish(&moment);
    shared_release(lender);
    return work.reply;
}

static const char *text_argument(const link_request *asked, const char *name)
{
    return json_string_value(json_object_get(asked->arguments, name));
}

/* Returns once a tick has had the input. */
static bool send_input(const link_request *asked, ecs_lookup result, show_input *input)
{
    return result == ECS_FOUND && engine_send(asked->session->venue->running, input, 1, true);
}

static json_t *status_reply(link_request *asked, scrim_entity line)
{
    const link_venue *venue = asked->session->venue;
    return line.bits ? status_of(venue->running, venue->desc, line, &asked->status) : NULL;
}

static json_t *tell_status(const scrim_world *world, link_request *asked)
{
    return status_reply(asked, command_timeline(world, text_argument(asked, "timeline"), &asked->status));
}

static json_t *command(const scrim_world *world, link_request *asked)
{
    const json_t *given = json_object_get(asked->arguments, "argument");
    char *number = json_is_number(given) ? doc_json_text(given, 0) : NULL;
    const char *name = text_argument(asked, "name");
    show_input input;
    ecs_lookup result = command_input(world, name ? name : "", number ? number : json_string_value(given),
                                      text_argument(asked, "timeline"), &input, &asked->status);
    free(number);
    scrim_entity line = result == ECS_FOUND ? transport_command_timeline(world, &input.command) : (scrim_entity){0};
    return send_input(asked, result, &input) ? status_reply(asked, line) : NULL;
}

static json_t * override(const scrim_world *world, link_request *asked)
{
    const json_t *value = json_object_get(asked->arguments, "value");
    char *text = value && !json_is_null(value) ? doc_json_text(value, 0) : NULL;
    show_input input;
    ecs_lookup result = override_input(world, text_argument(asked, "address"), text, &input, &asked->status);
    free(text);
    return empty_if(send_input(asked, result, &input));
}

static json_t *give_input(const scrim_world *world, link_request *asked)
{
    const char *id = text_argument(asked, "id"), *control = text_argument(asked, "control");
    const json_t *value = json_object_get(asked->arguments, "value");
    double number = json_is_number(value) ? json_number_value(value) : value ? NAN : 1;
    show_input input;
    ecs_lookup result = generator_input(world, id ? id : "", control ? control : "", number, &input, &asked->status);
    return empty_if(send_input(asked, result, &input));
}

static json_t *do_nothing(const scrim_world *world, link_request *asked)
{
    (void)world;
    (void)asked;
    return json_object();
}

typedef struct named_request {
    const char *name;
    json_t *(*on_edit_thread)(project *edited, link_request *asked);
    json_t *(*at_once)(const scrim_world *snapshot, link_request *asked);
    const char *const *texts, *other; /* its arguments */
} named_request;

static const named_request requests[] = {
    {"undo", undo},
    {"redo", redo},
    {"drop_transient", drop_transient},
    {"save", save},
    {"declare", declare, NULL, SCRIM_NAMES("name", "help"), "fields"},
    {"command", NULL, command, SCRIM_NAMES("name", "timeline"), "argument"},
    {"override", NULL, override, SCRIM_NAMES("address"), "value"},
    {"input", NULL, give_input, SCRIM_NAMES("id", "control"), "value"},
    {"status", NULL, tell_status, SCRIM_NAMES("timeline")},
    {"sync", NULL, do_nothing},
};

static bool knows_arguments(const named_request *known, link_request *asked)
{
    const char *name;
    json_t *value;
    json_object_foreach (asked->arguments, name, value) {
        bool is_text = false;
        for (const char *const *each = known->texts; each && *each; each++)
            is_text |= text_equal(*each, name);
        if (!is_text && !text_equal(known->other, name))
            return status_fail(&asked->status, "%s takes no \"%s\"", known->name, name);
        if (is_text && !json_is_string(value) && !json_is_null(value))
            return status_fail(&asked->status, "%s: \"%s\" must be text", known->name, name);
    }
    return true;
}

json_t *request_obey(link_request *asked)
{
    if (operation_exists(asked->name))
        return edit(asked, operate);
    for (const named_request *known = requests; known < requests + COUNT_OF(requests); known++) {
        if (!text_equal(known->name, asked->name))
            continue;
        if (!knows_arguments(known, asked))
            return NULL;
        if (known->on_edit_thread)
            return edit(asked, known->on_edit_thread);
        const scrim_world *snapshot = engine_snapshot(asked->session->venue->running);
        json_t *reply = known->at_once(snapshot, asked);
        shared_release(snapshot);
        return reply;
    }
    status_set(&asked->status, "there is no request \"%s\"", asked->name);
    return NULL;
}
