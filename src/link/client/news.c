#include "client/news.h"

#include <string.h>

#include "base/shared.h"
#include "client/socket.h"

static void finish_row(void *block)
{
    row *self = block;
    json_decref(self->set);
    json_decref(self->values);
}

static json_t *parse_object(const char *text, size_t size)
{
    json_t *parsed = json_loadb(text, size, 0, NULL);
    if (json_is_object(parsed))
        return parsed;
    json_decref(parsed);
    return json_object();
}

json_t *row_set(row *self)
{
    if (!self->set)
        self->set = parse_object(self->text, strcspn(self->text, "\t"));
    return self->set;
}

json_t *row_values(row *self)
{
    const char *tab = self->values ? NULL : strchr(self->text, '\t');
    if (!self->values)
        self->values = tab ? parse_object(tab + 1, strlen(tab + 1)) : json_incref(row_set(self));
    return self->values;
}

/* An id is never longer than its JSON. */
static bool unquote(char *id, size_t size)
{
    if (size < 3 || *id != '"' || !memchr(id, '\\', size)) {
        memmove(id, id + 1, size);
        id[size < 3 ? 0 : size - 2] = 0;
        return *id != 0;
    }
    json_t *parsed = json_loadb(id, size, JSON_DECODE_ANY, NULL);
    bool good = parsed != NULL;
    if (good)
        memcpy(id, json_string_value(parsed), json_string_length(parsed) + 1);
    json_decref(parsed);
    return good;
}

static row *parse_row(const char *line, size_t size)
{
    row *self = shared_create(sizeof *self + size + 2, finish_row);
    char *copy = memcpy(self + 1, line, size), *id;
    self->key = strtoull(copy, &id, 10);
    size_t id_size = *id == '\t' ? strcspn(++id, "\t") : 0;
    self->id = id;
    self->text = id + id_size + 1;
    if (self->key && self->key <= INT64_MAX && id_size && unquote(id, id_size))
        return self;
    shared_release(self);
    return NULL;
}

static void put_row(news *self, row *added)
{
    self->gone_rows += !*added->text;
    shared_release(key_map_put(&self->rows, added->key, added));
}

bool news_parse(news *self, const char *text, size_t size, scrim_status *status)
{
    const char *end = strchrnul(text, '\n');
    json_t *head = json_loadb(text, (size_t)(end - text), 0, NULL);
    const char *refusal = json_string_value(json_object_get(head, "refused"));
    bool good = !refusal && json_is_array(json_object_get(head, "answers"));
    if (refusal)
        status_set(status, "the server refuses the link: %s", refusal);
    self->welcome = json_incref(json_object_get(head, "welcome"));
    self->schema = json_incref(json_object_get(head, "schema"));
    self->answers = json_incref(json_object_get(head, "answers"));
    self->follow = json_integer_value(json_object_get(head, "follow"));
    self->whole = json_is_true(json_object_get(head, "whole"));
    json_decref(head);
    while (good && end < text + size) {
        const char *line = end + 1;
        end = strchrnul(line, '\n');
        row *added = parse_row(line, (size_t)(end - line));
        good = added != NULL;
        if (good)
            put_row(self, added);
    }
    return good || (!refusal && socket_fail(status, "the server sent a malformed message"));
}

/* Keeps the last of each key, unless its entity is gone. */
static void drop_older_poses(news *self)
{
    key_map seen = {0};
    link_pose *all = self->poses.items;
    size_t count = self->poses.count, first = count;
    for (size_t i = count; i-- > 0;) {
        const row *known = key_map_get(&self->rows, all[i].key);
        if (all[i].key && (!known || *known->text) && !key_map_put(&seen, all[i].key, self))
            all[--first] = all[i];
    }
    memmove(all, all + first, (count - first) * sizeof *all);
    self->sorted_poses = self->poses.count = count - first;
    key_map_finish(&seen);
}

void news_add_poses(news *self, const void *poses, size_t count)
{
    if (!count)
        return;
    if (self->poses.count > 4 * MAX(self->sorted_poses, count))
        drop_older_poses(self);
    ARRAY_RESERVE(self->poses, self->poses.count + count);
    memcpy(self->poses.items + self->poses.count, poses, count * sizeof(link_pose));
    self->poses.count += count;
}

static void forget_entities(news *self)
{
    row *each;
    for (size_t cursor = 0; (each = key_map_next(&self->rows, &cursor));)
        shared_release(each);
    key_map_finish(&self->rows);
    ARRAY_FREE(self->poses);
    self->gone_rows = self->sorted_poses = 0;
}

static void replace(json_t **value, json_t **later)
{
    if (!*later)
        return;
    json_decref(*value);
    *value = *later;
    *later = NULL;
}

void news_merge(news *self, news *later)
{
    if (later->whole)
        forget_entities(self);
    if (later->welcome)
        link_queue_finish(&self->binary);
    self->whole |= later->whole;
    replace(&self->welcome, &later->welcome);
    replace(&self->schema, &later->schema);
    if (self->answers)
        json_array_extend(self->answers, later->answers);
    else
        replace(&self->answers, &later->answers);
    if (!self->rows.count) {
        key_map_finish(&self->rows);
        self->rows = later->rows;
        self->gone_rows = later->gone_rows;
        later->rows = (key_map){0};
    }
    row *each;
    for (size_t cursor = 0; (each = key_map_next(&later->rows, &cursor));)
        put_row(self, shared_retain(each));
    news_add_poses(self, later->poses.items, later->poses.count);
    for (link_message next; link_queue_pop(&later->binary, &next);)
        link_queue_push(&self->binary, next);
    news_finish(later);
}

void news_finish(news *self)
{
    forget_entities(self);
    json_decref(self->welcome);
    json_decref(self->schema);
    json_decref(self->answers);
    link_queue_finish(&self->binary);
    *self = (news){0};
}
