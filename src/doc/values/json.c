#include "doc/json.h"

#include <iconv.h>
#include <math.h>
#include <string.h>

#include "base/headroom.h"
#include "base/memory.h"
#include "doc/limits.h"

static const char *hint_for(const json_error_t *error)
{
    if (json_error_code(error) == json_error_invalid_utf8)
        return " (save the file as UTF-8)";
    if (strstr(error->text, "invalid escape"))
        return " (in a path, write / or \\\\)";
    if (strstr(error->text, "near '/'") || strstr(error->text, "near '#'"))
        return " (JSON has no comments)";
    if (strstr(error->text, "expected near '}'") || strstr(error->text, "unexpected token near ']'"))
        return " (is there a comma too many?)";
    if (strstr(error->text, "near '''") || strstr(error->text, "near '\xE2\x80"))
        return " (text needs plain \" quotes)";
    return "";
}

static bool is_affordable(const char *text, size_t size, const char *name, scrim_status *status)
{
    uint64_t bytes;
    /* Whoever asks will make as much again of it. */
    return doc_json_gauge(text, size, name, &bytes, status) &&
           (headroom_has(2 * bytes, status) || status_prefix(status, "%s is too large for this machine", name));
}

/* A null `name` is for text that needs no gauging. */
static json_t *parse_utf8(const char *text, size_t size, const char *name, scrim_status *status)
{
    if (name && !is_affordable(text, size, name, status))
        return NULL;
    json_error_t error;
    json_t *value = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!value && name) {
        const char *cause = text_is_utf8(error.text, strlen(error.text)) ? error.text : "not UTF-8";
        if (json_error_code(&error) == json_error_null_character)
            cause = "text cannot hold \\u0000";
        status_set(status, "%s:%d:%d: %s%s", name, MAX(error.line, 1), MAX(error.column, 1), cause, hint_for(&error));
    }
    return value;
}

static json_t *parse_utf16(const char *text, size_t size, const char *name, scrim_status *status)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        status_set(status, "%s:1:1: it is UTF-16 (save the file as UTF-8)", name);
        return NULL;
    }
    size_t room = 2 * size;
    if (name && !headroom_has(room, status)) {
        status_set_prefix(status, "%s is too large for this machine", name);
        iconv_close(converter);
        return NULL;
    }
    char *converted = memory_zeroed(room), *in = (char *)text, *out = converted;
    json_t *value = NULL;
    if (iconv(converter, &in, &size, &out, &room) == (size_t)-1)
        status_set(status, "%s:1:1: it is broken UTF-16 (save the file as UTF-8)", name);
    else
        value = parse_utf8(converted, (size_t)(out - converted), name, status);
    iconv_close(converter);
    free(converted);
    return value;
}

json_t *doc_json_parse(const char *text, size_t size, const char *name, scrim_status *status)
{
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        return parse_utf16(text, size, name, status);
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return parse_utf8(size ? text + mark : "", size - mark, name, status);
}

json_t *doc_json_parse_again(const char *text, size_t size)
{
    return doc_json_parse(text, size, NULL, NULL);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char **doc_json_keys(const json_t *object)
{
    const char **keys = memory_zeroed((json_object_size(object) + 1) * sizeof *keys);
    size_t count = 0;
    for (void *at = json_object_iter((json_t *)object); at; at = json_object_iter_next((json_t *)object, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    return keys;
}

static void write_text(text_buffer *out, const char *text)
{
    text_add(out, "\"");
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        text_add_bytes(out, text, plain);
        text += plain;
        static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
        if (*text && strchr(escaped, *text))
            text_add_format(out, "\\%c", letters[strchr(escaped, *text) - escaped]);
        else if (*text)
            text_add_format(out, "\\u%04x", (unsigned)*text);
        text += *text != 0;
    }
    text_add(out, "\"");
}

static void write_real(text_buffer *out, double number)
{
    char digits[40];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    char *comma = strchr(digits, ','); /* a host program may have set such a locale */
    if (comma)
        *comma = '.';
    text_add(out, digits);
    if (!strpbrk(digits, ".e"))
        text_add(out, ".0");
}

static void new_line(text_buffer *out, int indent_levels)
{
    text_add(out, "\n");
    for (int i = 0; i < indent_levels; i++)
        text_add(out, "  ");
}

static void write_object(text_buffer *out, const json_t *object, int open_levels, int indent_levels)
{
    const char **keys = doc_json_keys(object);
    text_add(out, "{");
    for (const char **key = keys; *key; key++) {
        if (key != keys)
            text_add(out, open_levels > 0 ? "," : ", ");
        if (open_levels > 0)
            new_line(out, indent_levels + 1);
        write_text(out, *key);
        text_add(out, ": ");
        doc_json_write(out, json_object_get(object, *key), open_levels - 1, indent_levels + 1);
    }
    if (open_levels > 0 && *keys)
        new_line(out, indent_levels);
    text_add(out, "}");
    free(keys);
}

void doc_json_write(text_buffer *out, const json_t *value, int open_levels, int indent_levels)
{
    if (json_is_object(value)) {
        write_object(out, value, open_levels, indent_levels);
    } else if (json_is_array(value)) {
        text_add(out, "[");
        for (size_t i = 0; i < json_array_size(value); i++) {
            text_add(out, i ? ", " : "");
            doc_json_write(out, json_array_get(value, i), 0, 0);
        }
        text_add(out, "]");
    } else if (json_is_string(value)) {
        write_text(out, json_string_value(value));
    } else if (json_is_real(value)) {
        write_real(out, json_real_value(value));
    } else if (json_is_integer(value)) {
        text_add_format(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        text_add(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}

char *doc_json_text(const json_t *value, int open_levels)
{
    text_buffer out = {0};
    doc_json_write(&out, value, open_levels, 0);
    return text_take(&out);
}

json_t *doc_json_merge(const json_t *target, json_t *patch)
{
    if (!json_is_object(patch))
        return json_incref(patch);
    json_t *merged = json_is_object(target) ? json_copy((json_t *)target) : json_object(), *value;
    const char *key;
    json_object_foreach (patch, key, value) {
        if (json_is_null(value))
            json_object_del(merged, key);
        else
            json_object_set_new(merged, key, doc_json_merge(json_object_get(merged, key), value));
    }
    return merged;
}

bool doc_json_is_deeper(const json_t *value, int levels)
{
    if (levels == 0)
        return json_is_object(value) || json_is_array(value);
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member)
        if (doc_json_is_deeper(member, levels - 1))
            return true;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (doc_json_is_deeper(json_array_get(value, i), levels - 1))
            return true;
    return false;
}

json_t *doc_json_number(double number)
{
    return number == floor(number) && fabs(number) <= 0x1p53 ? json_integer((json_int_t)number) : json_real(number);
}

json_t *doc_json_message(const char *text)
{
    json_t *result = json_string(text);
    if (result)
        return result;
    char *plain = text_copy(text);
    for (char *each = plain; *each; each++)
        *each = (unsigned char)*each < 0x80 ? *each : '?';
    result = json_string(plain);
    free(plain);
    return result;
}
