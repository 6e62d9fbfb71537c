#include "venue.h"

static void hear_log(void *context, log_level level, const char *text)
{
    (void)level;
    static const char start[] = "http://127.0.0.1:";
    const char *address = strstr(text, start);
    if (address)
        ((venue *)context)->port = (int)strtol(address + strlen(start), NULL, 10);
}

void venue_start(venue *self, const char *entities)
{
    if (entities) {
        char *whole = text_format("{'scrim': 1, 'entities': {%s}}", entities), *text = requoted(whole);
        write_text("a.scrim", text);
        free(text);
        free(whole);
    }
    problems found = {0};
    scrim_status status = {0};
    self->edited = project_create(&(project_desc){"a.scrim", .live = true});
    assert_true(project_open_for_editing(self->edited, &found));
    project_await_media(self->edited, INT64_MAX, &found);
    if (!problems_pass(&found, &status))
        fail_msg("%s", status.message);
    problems_finish(&found);
    self->running = engine_create(self->edited, &(presenter_desc){.threads = 1, .backend = BACKEND_CPU});
    self->serving =
        server_start(self->running, &(server_desc){"127.0.0.1", self->port, .log = {hear_log, self}}, &status);
    if (!self->serving)
        fail_msg("%s", status.message);
    engine_start(self->running);
}

void venue_stop(venue *self)
{
    server_stop(self->serving);
    engine_destroy(self->running);
    project_destroy(self->edited);
}

scrim_link *venue_join(const venue *self)
{
    char *address = text_format("127.0.0.1:%d", self->port);
    scrim_link *link = scrim_link_open(&(scrim_link_desc){sizeof(scrim_link_desc), address}, NULL);
    free(address);
    catch_up(link);
    return link;
}

void catch_up(scrim_link *link)
{
    scrim_status status;
    if (!scrim_link_sync(link, PATIENCE_MS, &status))
        fail_msg("%s", status.message);
}

const char *outcome(scrim_link *link, uint64_t ticket)
{
    static _Thread_local scrim_status status;
    assert_int_not_equal(ticket, 0);
    catch_up(link);
    return scrim_link_reply(link, ticket, &status) ? "" : status.message;
}

void must(scrim_link *link, const char *name, const char *json)
{
    char *text = json ? requoted(json) : NULL;
    assert_string_equal(outcome(link, scrim_link_request(link, name, text, NULL, NULL)), "");
    free(text);
}

uint32_t flags_of(scrim_link *link, const char *id)
{
    uint32_t flags = 0;
    for (scrim_link_change change = {sizeof change}; scrim_link_next_change(link, &change);)
        flags |= text_equal(change.id, id) ? change.flags : 0;
    return flags;
}
