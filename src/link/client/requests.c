/* Sending requests, guessing what they will do, and keeping their answers. */
#include "client/client.h"

#include <string.h>

#include "doc/patch.h"
#include "ecs/descriptor.h"

enum { KEPT_ERRORS = 1000, DEEPEST_ARGUMENTS = 1000 };

static bool is_text(const char *text)
{
    return text && text_is_utf8(text, strlen(text));
}

bool requests_read_how(const scrim_request_desc *given, scrim_request_desc *how, scrim_status *status)
{
    *how = (scrim_request_desc){0};
    if (given && !ecs_descriptor_read(how, sizeof *how, offsetof(scrim_request_desc, transient), given, status))
        return status_prefix(status, "a request");
    return !how->group || is_text(how->group) || status_fail(status, "a request's group must be UTF-8");
}

/* `message` has the next ticket. */
static uint64_t send_request(scrim_link *link, link_message message, scrim_status *status)
{
    if (!connection_send(link->line, link->state.visit, message, status))
        return 0;
    ARRAY_PUSH(link->open, (open_request){++link->last_ticket});
    return link->last_ticket;
}

uint64_t requests_send_binary(scrim_link *link, link_message message, scrim_status *status)
{
    message.ticket = link->last_ticket + 1;
    return send_request(link, message, status);
}

static void expect(const scrim_link *link, const char *id, json_t *expected)
{
    const local_entity *known = replica_find(&link->copy, id);
    if (known)
        json_object_set_new(expected, id, json_integer(known->identity));
}

/* The arguments by which an edit names what it changes. */
static void expect_named(const scrim_link *link, const json_t *arguments, json_t *expected)
{
    static const char *const names[] = {"id", "camera", "onto"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect(link, json_string_value(json_object_get(arguments, names[i])), expected);
    const json_t *ids = json_object_get(arguments, "ids");
    for (size_t i = 0; i < json_array_size(ids); i++)
        expect(link, json_string_value(json_array_get(ids, i)), expected);
}

/* Which entity each id means to this link. An id that it does not know is the server's to judge, but in a merge. */
static json_t *expectations(const scrim_link *link, const char *name, json_t *arguments)
{
    json_t *expected = json_object(), *value;
    if (text_equal(name, "merge")) {
        const char *id;
        json_object_foreach (arguments, id, value) {
            json_object_set_new(expected, id, json_integer(0));
            expect(link, id, expected);
        }
        return expected;
    }
    expect_named(link, arguments, expected);
    expect_named(link, json_object_get(arguments, "grip"), expected);
    return expected;
}

static void make_guesses(scrim_link *link, const char *name, json_t *arguments, json_t *expected, bool transient)
{
    bool merges = text_equal(name, "merge");
    if (!merges && !text_equal(name, "delete"))
        return;
    ARRAY_LAST(link->open).guessed = json_incref(expected);
    const char *id;
    json_t *identity;
    json_object_foreach (expected, id, identity)
        replica_guess(&link->copy, id,
                      (guess){link->last_ticket, json_integer_value(identity),
                              merges ? json_incref(json_object_get(arguments, id)) : json_null(), transient});
}

static bool check_arguments(const char *name, json_t *arguments, scrim_status *status)
{
    if (!json_is_object(arguments))
        return status_fail(status, "%s needs a JSON object", name);
    if (doc_json_is_deeper(arguments, DEEPEST_ARGUMENTS))
        return status_fail(status, "%s: this is nested too deeply", name);
    const char *id;
    json_t *components;
    json_object_foreach (text_equal(name, "merge") ? arguments : NULL, id, components) {
        if (!patch_id_is_valid(id, status))
            return false;
        if (!json_is_object(components) && !json_is_null(components))
            return status_fail(status, "%s: an entity must be an object of components, or null to delete it", id);
    }
    return true;
}

/* Takes over the reference to `arguments`, which is null after a failure. */
static uint64_t request(scrim_link *link, const char *name, json_t *arguments, const scrim_request_desc *given,
                        scrim_status *status)
{
    scrim_request_desc how;
    uint64_t ticket = 0;
    if (arguments && requests_read_how(given, &how, status) && check_arguments(name, arguments, status)) {
        json_t *expected = expectations(link, name, arguments);
        json_t *message =
            json_pack("{s:I, s:s, s:O, s:O, s:s*, s:b}", "ticket", (json_int_t)link->last_ticket + 1, "do", name,
                      "with", arguments, "expect", expected, "group", how.group, "transient", how.transient);
        text_buffer text = {0};
        link_json_write(&text, message);
        ticket = send_request(link, link_message_of_text(&text), status);
        if (ticket)
            make_guesses(link, name, arguments, expected, how.transient);
        json_decref(message);
        json_decref(expected);
    }
    json_decref(arguments);
    return ticket;
}

bool requests_send_sync(scrim_link *link)
{
    bool sent = request(link, "sync", json_object(), NULL, NULL) != 0;
    if (sent)
        ARRAY_LAST(link->open).quiet = true;
    return sent;
}

uint64_t scrim_link_request(scrim_link *link, const char *name, const char *json, const scrim_request_desc *how,
                            scrim_status *status)
{
    if (!link_is_given(link, status) || (!is_text(name) && !status_fail(status, "a request needs a name, in UTF-8")))
        return 0;
    return request(link, name, json ? doc_json_parse(json, strlen(json), name, status) : json_object(), how, status);
}

uint64_t scrim_link_set(scrim_link *link, const char *id, const char *component, const char *field, const char *json,
                        const scrim_request_desc *how, scrim_status *status)
{
    if (!link_is_given(link, status) || !link_entity(link, id, status))
        return 0;
    if (!is_text(component) || (field && !is_text(field))) {
        status_set(status, "%s: a setter needs the name of a component, and names must be UTF-8", id);
        return 0;
    }
    json_t *value = json ? doc_json_parse(json, strlen(json), field ? field : component, status) : json_null();
    if (value && field && *field)
        value = json_pack("{s:o}", field, value);
    return value ? request(link, "merge", json_pack("{s:{s:o}}", id, component, value), how, status) : 0;
}

size_t requests_open_count(const scrim_link *link)
{
    return link->open.count - link->first_open;
}

static void drop_error(scrim_link *link, size_t index)
{
    answer *dropped = &link->errors.items[index];
    free(dropped->text);
    memmove(dropped, dropped + 1, (--link->errors.count - index) * sizeof *dropped);
}

/* Ends the oldest request, and takes over the text. */
static void close_request(scrim_link *link, int32_t code, char *text, const json_t *made)
{
    open_request closed = link->open.items[link->first_open++];
    if (link->first_open > link->open.count / 2) {
        link->open.count -= link->first_open;
        memmove(link->open.items, link->open.items + link->first_open, link->open.count * sizeof closed);
        link->first_open = 0;
    }
    const char *id;
    json_t *identity;
    json_object_foreach (closed.guessed, id, identity)
        replica_settle(&link->copy, id, (uint64_t)json_integer_value(json_object_get(made, id)));
    json_decref(closed.guessed);
    answer *kept = &link->answers[closed.ticket % KEPT_ANSWERS];
    free(kept->text);
    *kept = (answer){closed.ticket, text, code};
    if (!code || closed.quiet)
        return;
    if (link->errors.count == KEPT_ERRORS)
        drop_error(link, 0);
    ARRAY_PUSH(link->errors, (answer){closed.ticket, text_copy(text), code});
}

void requests_take_answers(scrim_link *link, const json_t *answers)
{
    for (size_t i = 0; i < json_array_size(answers) && requests_open_count(link); i++) {
        const json_t *given = json_array_get(answers, i), *reply = json_object_get(given, "reply");
        const char *error = json_string_value(json_object_get(given, "error"));
        if ((uint64_t)json_integer_value(json_object_get(given, "ticket")) != link->open.items[link->first_open].ticket)
            continue;
        bool machine = json_integer_value(json_object_get(given, "code")) == SCRIM_SYSTEM_ERROR;
        if (reply)
            close_request(link, 0, doc_json_text(reply, 0), json_object_get(given, "made"));
        else
            close_request(link, machine ? SCRIM_SYSTEM_ERROR : SCRIM_BAD_INPUT, text_copy(error ? error : ""), NULL);
    }
}

void requests_fail_open(scrim_link *link)
{
    while (requests_open_count(link))
        close_request(link, SCRIM_SYSTEM_ERROR,
                      text_copy("the connection was lost before the answer, so this was done once or not at all"),
                      NULL);
}

static void fail_with(scrim_status *status, int32_t code, const char *text)
{
    status_set(status, "%s", text);
    if (status)
        status->code = code;
}

const char *scrim_link_reply(scrim_link *link, uint64_t ticket, scrim_status *status)
{
    if (!link_is_given(link, status))
        return NULL;
    answer *kept = &link->answers[ticket % KEPT_ANSWERS];
    if (ticket <= link->last_ticket && ticket > link->last_ticket - requests_open_count(link)) {
        fail_with(status, SCRIM_PENDING, "the server has not answered yet");
        return NULL;
    }
    if (kept->ticket != ticket || !kept->text) {
        status_set(status, "there is no answer to the ticket %llu: it was taken, or is too old",
                   (unsigned long long)ticket);
        return NULL;
    }
    const char *text = link_hand_out(&link->reply, kept->text);
    kept->text = NULL;
    if (!kept->code)
        return text;
    fail_with(status, kept->code, text);
    for (size_t i = link->errors.count; i-- > 0;)
        if (link->errors.items[i].ticket == ticket)
            drop_error(link, i);
    return NULL;
}

uint64_t scrim_link_next_error(scrim_link *link, scrim_status *error)
{
    if (!link || !link->errors.count)
        return 0;
    answer oldest = link->errors.items[0];
    fail_with(error, oldest.code, oldest.text);
    drop_error(link, 0);
    return oldest.ticket;
}

void requests_finish(scrim_link *link)
{
    for (size_t i = link->first_open; i < link->open.count; i++)
        json_decref(link->open.items[i].guessed);
    for (size_t i = 0; i < KEPT_ANSWERS; i++)
        free(link->answers[i].text);
    ARRAY_EACH (each, link->errors)
        free(each->text);
    ARRAY_FREE(link->open);
    ARRAY_FREE(link->errors);
}
