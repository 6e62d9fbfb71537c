/* Mends the text without moving its lines, and leaves the parsing to Jansson. */
#include "isf/loose_json.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct mender {
    const char *at, *end;
    bool latin;
    bool after_value; /* so that another needs a comma */
    text_buffer out;
} mender;

static void copy_text_byte(mender *self, unsigned char byte)
{
    if (byte == '"' || byte == '\\' || byte < ' ' || (byte >= 0x80 && self->latin))
        text_add_format(&self->out, "\\u%04x", byte < ' ' ? ' ' : byte);
    else
        text_add_bytes(&self->out, &byte, 1);
}

static void copy_text(mender *self)
{
    char quote = *self->at++;
    int breaks = 0;
    text_add(&self->out, "\"");
    for (; self->at < self->end && *self->at != quote; self->at++) {
        breaks += *self->at == '\n';
        bool escapes = *self->at == '\\' && self->at + 1 < self->end;
        if (escapes && strchr("\"\\/bfnrtu", self->at[1]))
            text_add_bytes(&self->out, self->at++, 2);
        else
            copy_text_byte(self, *(self->at += escapes && self->at[1] == '\''));
    }
    self->at++;
    text_add(&self->out, "\"");
    while (breaks--)
        text_add(&self->out, "\n");
}

static void copy_number(mender *self, const char *at, const char *end)
{
    if (*at == '-')
        text_add(&self->out, "-");
    at += *at == '-' || *at == '+';
    while (at + 1 < end && *at == '0' && isdigit((unsigned char)at[1]))
        at++;
    if (at < end && *at == '.')
        text_add(&self->out, "0");
    end -= end[-1] == 'f';
    bool whole = true;
    for (; at < end; at++) {
        whole &= isdigit((unsigned char)*at) != 0;
        text_add_bytes(&self->out, at, 1);
        if (*at == '.' && (at + 1 == end || !isdigit((unsigned char)at[1])))
            text_add(&self->out, "0");
    }
    if (whole) /* so that none is too large */
        text_add(&self->out, ".0");
}

static bool in_word(char letter)
{
    return isalnum((unsigned char)letter) || strchr("_+-.", letter);
}

static void copy_word(mender *self)
{
    const char *start = self->at;
    while (self->at < self->end && in_word(*self->at))
        self->at++;
    size_t size = (size_t)(self->at - start);
    static const char *const constants[] = {"true", "false", "null"};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (size == strlen(constants[i]) && strncasecmp(start, constants[i], size) == 0) {
            text_add(&self->out, constants[i]);
            return;
        }
    }
    if (isalpha((unsigned char)*start) || *start == '_')
        text_add_format(&self->out, "\"%.*s\"", (int)size, start);
    else
        copy_number(self, start, self->at);
}

static void mend_next(mender *self)
{
    char next = *self->at;
    bool quoted = next == '"' || next == '\'', opens = next == '{' || next == '[';
    if (next == '/' && self->at + 1 < self->end && self->at[1] == '/') {
        while (self->at < self->end && *self->at != '\n')
            self->at++;
        return;
    }
    if (next == ',' || isspace((unsigned char)next)) {
        text_add(&self->out, *self->at++ == '\n' ? "\n" : " ");
        return;
    }
    if (self->after_value && (quoted || opens || in_word(next)))
        text_add(&self->out, ",");
    self->after_value = !opens && next != ':';
    if (quoted)
        copy_text(self);
    else if (in_word(next))
        copy_word(self);
    else
        text_add_bytes(&self->out, self->at++, 1);
}

json_t *loose_json_parse(const char *text, size_t size, int *line, scrim_status *status)
{
    mender work = {text, text + size, .latin = !text_is_utf8(text, size)};
    while (work.at < work.end)
        mend_next(&work);
    json_error_t error;
    json_t *value = json_loadb(work.out.size ? work.out.data : "", work.out.size, JSON_DISABLE_EOF_CHECK, &error);
    free(work.out.data);
    if (!value) {
        *line = MAX(error.line, 1);
        status_set(status, "%s", text_is_utf8(error.text, strlen(error.text)) ? error.text : "invalid token");
    }
    return value;
}

json_t *loose_json_get(const json_t *object, const char *key)
{
    json_t *found = json_object_get(object, key), *value;
    const char *name;
    json_object_foreach ((json_t *)object, name, value)
        if (!found && strcasecmp(name, key) == 0)
            found = value;
    return json_is_null(found) ? NULL : found;
}

bool loose_json_number(const json_t *value, double *number)
{
    if (json_is_number(value) || json_is_boolean(value)) {
        *number = json_is_number(value) ? json_number_value(value) : json_is_true(value);
        return true;
    }
    if (!json_is_string(value))
        return false;
    char *listed = text_format("[%s]", json_string_value(value));
    json_t *list = loose_json_parse(listed, strlen(listed), &(int){0}, NULL), *only = json_array_get(list, 0);
    bool good = json_array_size(list) == 1 && !json_is_string(only) && loose_json_number(only, number);
    json_decref(list);
    free(listed);
    return good;
}
