#include "link/wire.h"

#include <math.h>
#include <string.h>

void link_json_write_text(text_buffer *out, const char *text, size_t size)
{
    text_add_bytes(out, "\"", 1);
    size_t plain = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        text_add_bytes(out, text + plain, i - plain);
        text_add_format(out, "\\u%04x", byte);
        plain = i + 1;
    }
    text_add_bytes(out, text + plain, size - plain);
    text_add_bytes(out, "\"", 1);
}

/* Writes `number` over ten to the power of `places`. */
static void write_decimal(text_buffer *out, int64_t number, int places)
{
    char digits[32], *at = digits + sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    for (; places && rest % 10 == 0; places--)
        rest /= 10;
    for (int written = 0; rest || written <= places; written++, rest /= 10) {
        if (places && written == places)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--at = '-';
    text_add_bytes(out, at, (size_t)(digits + sizeof digits - at));
}

void link_json_write_whole(text_buffer *out, int64_t number)
{
    write_decimal(out, number, 0);
}

static void write_real(text_buffer *out, const json_t *value)
{
    double number = json_real_value(value), millionths = round(number * 1e6);
    char digits[40];
    if (fabs(number) < 1e9 && millionths / 1e6 == number)
        write_decimal(out, (int64_t)millionths, 6);
    else /* Jansson's own, unlike printf's, has a point in every locale */
        text_add_bytes(out, digits, json_dumpb(value, digits, sizeof digits, JSON_ENCODE_ANY));
}

static void write_object(text_buffer *out, const json_t *object)
{
    const char *name, *before = "{";
    json_t *member;
    json_object_foreach ((json_t *)object, name, member) {
        text_add_bytes(out, before, 1);
        link_json_write_text(out, name, strlen(name));
        text_add_bytes(out, ":", 1);
        link_json_write(out, member);
        before = ",";
    }
    text_add(out, *before == '{' ? "{}" : "}");
}

static void write_list(text_buffer *out, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        text_add_bytes(out, i ? "," : "[", 1);
        link_json_write(out, json_array_get(list, i));
    }
    text_add(out, json_array_size(list) ? "]" : "[]");
}

void link_json_write(text_buffer *out, const json_t *value)
{
    if (json_is_object(value))
        write_object(out, value);
    else if (json_is_array(value))
        write_list(out, value);
    else if (json_is_string(value))
        link_json_write_text(out, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value))
        link_json_write_whole(out, json_integer_value(value));
    else if (json_is_real(value))
        write_real(out, value);
    else
        text_add(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
}

bool link_json_same(const json_t *a, const json_t *b)
{
    if (a == b)
        return true;
    if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b))
        return json_number_value(a) == json_number_value(b);
    if (json_is_array(a) && json_is_array(b)) {
        bool same = json_array_size(a) == json_array_size(b);
        for (size_t i = 0; same && i < json_array_size(a); i++)
            same = link_json_same(json_array_get(a, i), json_array_get(b, i));
        return same;
    }
    if (!json_is_object(a) || !json_is_object(b))
        return json_equal(a, b);
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)a, name, member)
        if (!link_json_same(member, json_object_get(b, name)))
            return false;
    return json_object_size(a) == json_object_size(b);
}
