/* Opening a link, and keeping it up to date. */
#include "client/client.h"

#include "base/shared.h"
#include "base/thread.h"
#include "client/shelf.h"
#include "client/socket.h"
#include "ecs/descriptor.h"

bool link_is_given(const scrim_link *link, scrim_status *status)
{
    return link || status_fail(status, "the link is null");
}

local_entity *link_entity(const scrim_link *link, const char *id, scrim_status *status)
{
    local_entity *found = replica_find(&link->copy, id);
    if (!found)
        status_set(status, "there is no entity \"%s\"", id ? id : "");
    return found;
}

const char *link_hand_out(char **kept, char *text)
{
    free(*kept);
    return *kept = text;
}

scrim_link *scrim_link_open(const scrim_link_desc *desc, scrim_status *status)
{
    scrim_link_desc known;
    if (!ecs_descriptor_read(&known, sizeof known, offsetof(scrim_link_desc, token), desc, status)) {
        status_set_prefix(status, "a link");
        return NULL;
    }
    connection *line = connection_open(&known, status);
    if (!line)
        return NULL;
    scrim_link *link = NEW(scrim_link);
    link->line = line;
    link->extension = shelf_extension();
    socket_fail(&link->state.error, "it has not been updated yet");
    return link;
}

void scrim_link_close(scrim_link *link)
{
    if (!link)
        return;
    connection_close(link->line);
    if (link->extension.finish)
        link->extension.finish(link);
    requests_finish(link);
    replica_finish(&link->copy);
    json_decref(link->welcome);
    free(link->reading);
    free(link->value);
    free(link->reply);
    free(link);
}

static void update(scrim_link *link, int64_t deadline_ns)
{
    news arrived;
    connection_take(link->line, deadline_ns, &arrived, &link->state);
    requests_take_answers(link, arrived.answers);
    if (arrived.welcome || !link->state.connected)
        requests_fail_open(link);
    bool new_keys = false;
    if (arrived.welcome) {
        new_keys = !json_equal(json_object_get(link->welcome, "run"), json_object_get(arrived.welcome, "run"));
        json_decref(link->welcome);
        link->welcome = json_incref(arrived.welcome);
    }
    replica_take(&link->copy, &arrived, new_keys);
    if (arrived.welcome && link->extension.joined)
        link->extension.joined(link);
    for (link_message each; link_queue_pop(&arrived.binary, &each); shared_release(each.owner))
        if (link->extension.take)
            link->extension.take(link, &each);
    news_finish(&arrived);
}

static bool is_connected(const scrim_link *link, scrim_status *status)
{
    if (!link->state.connected && status)
        *status = link->state.error;
    return link->state.connected;
}

bool scrim_link_update(scrim_link *link, int32_t wait_ms, scrim_status *status)
{
    if (!link_is_given(link, status))
        return false;
    update(link, clock_now_ns() + wait_ms * NS_PER_MS);
    return is_connected(link, status);
}

bool scrim_link_sync(scrim_link *link, int32_t wait_ms, scrim_status *status)
{
    if (!link_is_given(link, status))
        return false;
    int64_t deadline_ns = clock_now_ns() + wait_ms * NS_PER_MS;
    update(link, 0);
    for (uint64_t asked_on = 0;;) {
        if (link->state.connected && asked_on == link->state.visit && !requests_open_count(link))
            return true;
        if (link->state.connected && asked_on != link->state.visit && requests_send_sync(link))
            asked_on = link->state.visit;
        if (clock_now_ns() >= deadline_ns || (!link->state.connected && link->state.error.code == SCRIM_BAD_INPUT))
            return is_connected(link, status) && socket_fail(status, "the server has not answered in %d ms", wait_ms);
        update(link, deadline_ns);
    }
}

bool scrim_link_next_change(scrim_link *link, scrim_link_change *change)
{
    return link && change && change->size >= sizeof *change && changes_pop(&link->copy.changes, change);
}
