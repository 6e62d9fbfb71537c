/* Editing, saving and reading a show. */
#include <string.h>

#include "doc/value.h"
#include "ecs/descriptor.h"
#include "edit/operations.h"
#include "session.h"
#include "show/commands.h"
#include "show/report.h"

static bool is_utf8_or_null(const char *text)
{
    return !text || text_is_utf8(text, strlen(text));
}

static bool read_how(const scrim_edit_desc *given, patch *how, scrim_status *status)
{
    scrim_edit_desc desc = {0};
    if (given && !ecs_descriptor_read(&desc, sizeof desc, offsetof(scrim_edit_desc, group), given, status))
        return status_prefix(status, "an edit");
    *how = (patch){.author = desc.author, .group = desc.group, .transient = desc.transient};
    return (is_utf8_or_null(desc.author) && is_utf8_or_null(desc.group)) ||
           status_fail(status, "an edit's author and group must be UTF-8");
}

static json_t *operate(scrim_show *self, const char *name, const char *json, const patch *how, scrim_status *status)
{
    if (!json) {
        status_set(status, "%s needs JSON", name);
        return NULL;
    }
    json_t *arguments = doc_json_parse(json, strlen(json), name, status);
    if (!arguments)
        return NULL;
    if (!text_equal(name, "merge")) /* the others may need a clip's length */
        session_settled_world(self);
    problems found = {0};
    json_t *reply = operation_apply(self->edited, name, arguments, how, &found, status);
    session_warn(self, &found);
    json_decref(arguments);
    return reply;
}

static bool drop_transient(document *doc, const char *author, scrim_status *status)
{
    (void)status;
    doc_drop_transient(doc, author);
    return true;
}

static bool take_back(document *doc, const char *name, const char *json, const char *author, scrim_status *status)
{
    static const struct {
        const char *name;
        bool (*apply)(document *doc, const char *author, scrim_status *status);
    } edits[] = {{"undo", doc_undo}, {"redo", doc_redo}, {"drop_transient", drop_transient}};

    for (size_t i = 0; i < COUNT_OF(edits); i++)
        if (text_equal(edits[i].name, name))
            return json ? status_fail(status, "%s takes no JSON", name) : edits[i].apply(doc, author, status);
    return status_fail(status, "there is no edit \"%s\"", name ? name : "");
}

/* Takes over the reference. Null gives null. */
static char *text_of(json_t *value)
{
    char *text = value ? doc_json_text(value, 0) : NULL;
    json_decref(value);
    return text;
}

const char *scrim_show_edit(scrim_show *show, const char *name, const char *json, const scrim_edit_desc *how,
                            scrim_status *status)
{
    patch like;
    if (!session_is_usable(show, status) || !read_how(how, &like, status))
        return NULL;
    json_t *reply = NULL;
    if (operation_exists(name))
        reply = operate(show, name, json, &like, status);
    else if (take_back(project_document(show->edited), name, json, like.author, status))
        reply = json_object();
    if (reply)
        show->unsettled = show->unpublished = true;
    return session_hand_out(&show->reply, text_of(reply));
}

bool scrim_show_save(scrim_show *show, scrim_status *status)
{
    if (!session_is_usable(show, status))
        return false;
    if (!show->on_disk)
        return status_fail(status,
                           "the show is not open for editing, so it cannot be saved; read \"file\" for its text");
    problems found = {0};
    bool good = project_save(show->edited, &found, status);
    session_warn(show, &found);
    return good;
}

static json_t *read_entities(const document *doc, bool effective, const char *id, scrim_status *status)
{
    if (!id)
        return effective ? doc_effective_entities(doc) : json_incref(doc_entities(doc));
    json_t *picked = effective ? doc_effective_entity(doc, id) : json_incref(json_object_get(doc_entities(doc), id));
    if (!picked && text_equal(id, DOC_ROOT_ID)) /* it exists even if nothing of it is set */
        picked = json_object();
    if (!picked)
        status_set(status, "there is no entity \"%s\"", id);
    return picked;
}

static json_t *timeline_status(const scrim_world *run, const char *id, scrim_status *status)
{
    timeline_report report;
    if (!timeline_report_of(run, command_timeline(run, id, status), &report))
        return NULL;
    return json_pack("{s:s, s:I, s:I}", "state", transport_state_names[report.state], "frame", (json_int_t)report.frame,
                     "duration", (json_int_t)report.duration);
}

static char *read_text(const scrim_show *self, const char *name, const char *id, scrim_status *status)
{
    const document *doc = project_document(self->edited);
    if (text_equal(name, "entities") || text_equal(name, "set"))
        return text_of(read_entities(doc, text_equal(name, "entities"), id, status));
    if (text_equal(name, "status"))
        return text_of(timeline_status(show_run_world(presenter_run(self->shown)), id, status));
    bool is_file = text_equal(name, "file"), known = is_file || text_equal(name, "schema");
    if (known && !id)
        return is_file ? doc_text(doc, doc_entities(doc)) : text_of(value_schema(doc_world(doc)));
    status_set(status, known ? "%s takes no id" : "there is no \"%s\" to read", name ? name : "");
    return NULL;
}

const char *scrim_show_read(scrim_show *show, const char *name, const char *id, scrim_status *status)
{
    return session_is_usable(show, status) ? session_hand_out(&show->reading, read_text(show, name, id, status)) : NULL;
}
