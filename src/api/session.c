/* Opening and closing a show, and its warnings. */
#include "session.h"

#include <string.h>

#include "base/file.h"
#include "base/shared.h"
#include "ecs/descriptor.h"
#include "edit/plugins.h"

/* For a program that never asks for them. The oldest stay, as they name the cause. */
enum { MOST_WARNINGS = 1000 };

static void add_warning(void *context, log_level level, const char *text)
{
    (void)level;
    scrim_show *self = context;
    monitor_lock(&self->guard);
    if (self->warnings.count <= MOST_WARNINGS)
        ARRAY_PUSH(self->warnings,
                   text_copy(self->warnings.count < MOST_WARNINGS ? text : "more warnings were dropped"));
    monitor_unlock(&self->guard);
}

void session_warn(scrim_show *self, problems *found)
{
    problems_log(found, &(logger){add_warning, self});
    problems_finish(found);
}

const char *session_hand_out(char **slot, char *text)
{
    free(*slot);
    return *slot = text;
}

const char *scrim_show_next_warning(scrim_show *show)
{
    if (!show)
        return NULL;
    monitor_lock(&show->guard);
    char *oldest = show->warnings.count ? show->warnings.items[0] : NULL;
    if (oldest)
        memmove(show->warnings.items, show->warnings.items + 1, --show->warnings.count * sizeof oldest);
    monitor_unlock(&show->guard);
    return session_hand_out(&show->warning, oldest);
}

bool session_is_usable(const scrim_show *self, scrim_status *status)
{
    if (!self)
        return status_fail(status, "the show is null");
    return !self->busy || status_fail(status, "a system or a generator cannot call the show that is running it");
}

const scrim_world *session_settled_world(scrim_show *self)
{
    if (self->unsettled) {
        problems found = {0};
        project_await_media(self->edited, INT64_MAX, &found);
        session_warn(self, &found);
        self->unsettled = false;
    }
    return doc_world(project_document(self->edited));
}

static bool read_desc(const scrim_show_desc *given, scrim_show_desc *desc, scrim_status *status)
{
    if (!ecs_descriptor_read(desc, sizeof *desc, offsetof(scrim_show_desc, mode), given, status))
        return status_prefix(status, "a show");
    if (desc->mode < SCRIM_OPEN_READ || desc->mode > SCRIM_OPEN_CREATE)
        return status_fail(status, "there is no mode %d to open a show in", desc->mode);
    if (desc->mode != SCRIM_OPEN_READ && !desc->path)
        return status_fail(status, "a show needs a path to be edited on disk");
    if (desc->backend && !render_backend_named(desc->backend, &(render_backend){0}))
        return status_fail(status, "backend must be auto, cpu or gl, not \"%s\"", desc->backend);
    return (desc->threads >= 0 && desc->threads <= PRESENTER_MOST_THREADS) ||
           status_fail(status, "threads must be from 0 to %d, not %d", PRESENTER_MOST_THREADS, desc->threads);
}

static bool create_file(const document *empty, const char *path, scrim_status *status)
{
    char *text = doc_text(empty, doc_entities(empty));
    bool good = file_create(path, text, strlen(text), status);
    free(text);
    return good;
}

static bool load(scrim_show *self, const scrim_show_desc *desc, scrim_status *status)
{
    if (desc->mode == SCRIM_OPEN_CREATE && !create_file(project_document(self->edited), desc->path, status))
        return false;
    problems found = {0};
    json_t *nothing = json_object();
    if (self->on_disk)
        project_open_for_editing(self->edited, &found);
    else if (desc->path)
        project_read(self->edited, &found);
    else
        project_read_json(self->edited, nothing, &found);
    json_decref(nothing);
    bool good = problems_pass(&found, status);
    session_warn(self, &found);
    return good;
}

static bool start(scrim_show *self, const scrim_show_desc *desc, scrim_status *status)
{
    size_t count = 0;
    while (desc->plugins && desc->plugins[count])
        count++;
    if (!plugins_load(self->edited, desc->plugins, count, status))
        return false;
    if (desc->setup && !plugins_run_setup(self->edited, desc->setup, desc->context, status))
        return status_prefix(status, "setup");
    if (!load(self, desc, status))
        return false;
    session_settled_world(self);
    const scrim_world *snapshot = project_snapshot(self->edited);
    presenter_desc drawing = {.threads = desc->threads, .log = {add_warning, self}};
    drawing.show_folder = doc_folder(project_document(self->edited));
    if (desc->backend)
        render_backend_named(desc->backend, &drawing.backend);
    self->shown = presenter_create(snapshot, &drawing);
    shared_release(snapshot);
    return true;
}

scrim_show *scrim_show_open(const scrim_show_desc *desc, scrim_status *status)
{
    scrim_show_desc known;
    if (!read_desc(desc, &known, status))
        return NULL;
    scrim_show *self = NEW(scrim_show);
    monitor_init(&self->guard);
    /* As in a live show, media may fail: a show whose files have moved must open, to be mended. */
    self->edited = project_create(&(project_desc){.path = known.path, .live = true});
    self->on_disk = known.mode != SCRIM_OPEN_READ;
    self->unsettled = true;
    if (start(self, &known, status))
        return self;
    scrim_show_close(self);
    return NULL;
}

void scrim_show_close(scrim_show *show)
{
    if (!session_is_usable(show, NULL))
        return;
    presenter_destroy(show->shown);
    project_destroy(show->edited);
    ARRAY_EACH (input, show->inputs)
        show_input_finish(input);
    ARRAY_EACH (text, show->warnings)
        free(*text);
    ARRAY_FREE(show->inputs);
    ARRAY_FREE(show->warnings);
    monitor_finish(&show->guard);
    free(show->warning);
    free(show->reply);
    free(show->reading);
    free(show);
}
