/* Numbers, vectors, colours, choices and rates. */
#include "values/reader.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/rational.h"

enum { LARGEST_RATE_DENOMINATOR = 100000 };

static bool is_whole(const scrim_field *field)
{
    return field->type == SCRIM_INT32 || field->type == SCRIM_INT64;
}

double number_get(const scrim_field *field, const void *slot, int axis)
{
    return field->type == SCRIM_INT32   ? (double)((const int32_t *)slot)[axis]
           : field->type == SCRIM_INT64 ? (double)*(const int64_t *)slot
           : field->type == SCRIM_FLOAT ? (double)((const float *)slot)[axis]
                                        : *(const double *)slot;
}

static void number_put(const scrim_field *field, void *slot, int axis, double number)
{
    if (field->type == SCRIM_INT32)
        ((int32_t *)slot)[axis] = (int32_t)number;
    else if (field->type == SCRIM_INT64)
        *(int64_t *)slot = (int64_t)number;
    else if (field->type == SCRIM_FLOAT)
        ((float *)slot)[axis] = (float)number;
    else
        *(double *)slot = number;
}

void read_unset_number(const scrim_field *field, void *slot)
{
    for (int axis = 0; axis < ecs_field_axes(field); axis++)
        number_put(field, slot, axis, field->min - 1);
}

bool number_is_unset(const scrim_field *field, const void *slot)
{
    return field->optional && number_get(field, slot, 0) < field->min - 0.5;
}

static void describe_range(text_buffer *out, const scrim_field *field)
{
    bool low = field->min < field->max && isfinite(field->min), high = field->min < field->max && isfinite(field->max);
    if (low && high)
        text_add_format(out, " from %.15g to %.15g", field->min, field->max);
    else if (low || high)
        text_add_format(out, " of at %s %.15g", low ? "least" : "most", low ? field->min : field->max);
}

static bool refuse_number(reader *in, const scrim_field *field, const json_t *json)
{
    text_buffer allowed = {0};
    int axes = ecs_field_axes(field);
    const char *whole = is_whole(field) ? "whole " : "";
    if (field->meaning == SCRIM_COLOR)
        text_add(&allowed, "a colour: \"#rrggbb\", \"#rrggbbaa\", or 3 or 4 numbers from 0 to 1");
    else if (field->meaning == ECS_QUAD)
        text_add(&allowed, "four points, [[x, y], [x, y], [x, y], [x, y]], with numbers");
    else if (axes > 1)
        text_add_format(&allowed, "a list of %s%d %snumbers", field->flat ? "2 or " : "", axes, whole);
    else
        text_add_format(&allowed, "a %snumber", whole);
    describe_range(&allowed, field);
    if (field->optional)
        text_add(&allowed, ", or null");
    reader_refuse(in, json, allowed.data);
    free(allowed.data);
    return false;
}

static bool read_hex_color(const char *text, float color[4])
{
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1])
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | 0xFF : bits;
    for (int i = 0; i < 4; i++)
        color[i] = (float)(bits >> (24 - 8 * i) & 0xFF) / 255;
    return true;
}

static bool fits(const scrim_field *field, const json_t *json)
{
    double min, max, number = json_number_value(json);
    ecs_field_range(field, &min, &max);
    return json_is_number(json) && number >= min && number <= max && (!is_whole(field) || number == floor(number));
}

/* A quad's numbers come in pairs, or all in a row as OSC sends them. */
static bool is_in_pairs(const scrim_field *field, const json_t *json)
{
    bool paired = field->meaning == ECS_QUAD && json_array_size(json) == 4;
    for (size_t i = 0; paired && i < 4; i++)
        paired = json_array_size(json_array_get(json, i)) == 2;
    return paired;
}

static const json_t *axis_of(const scrim_field *field, const json_t *json, size_t axis)
{
    if (is_in_pairs(field, json))
        return json_array_get(json_array_get(json, axis / 2), axis % 2);
    return ecs_field_axes(field) == 1 ? json : json_array_get(json, axis);
}

bool read_number(reader *in, const scrim_field *field, const json_t *json, void *slot)
{
    bool color = field->meaning == SCRIM_COLOR;
    if (field->optional && json_is_null(json)) {
        read_unset_number(field, slot);
        return true;
    }
    if (color && json_is_string(json))
        return read_hex_color(json_string_value(json), slot) || refuse_number(in, field, json);

    size_t axes = (size_t)ecs_field_axes(field),
           given = axes == 1 || is_in_pairs(field, json) ? axes : json_array_size(json);
    bool good = given == axes || (given == axes - 1 && (color || field->flat));
    for (size_t i = 0; good && i < given; i++)
        good = fits(field, axis_of(field, json, i));
    if (!good)
        return refuse_number(in, field, json);
    for (size_t i = 0; i < given; i++)
        number_put(field, slot, (int)i, json_number_value(axis_of(field, json, i)));
    if (color && given == 3)
        number_put(field, slot, 3, 1);
    return true;
}

int choice_index(const char *const *choices, const char *text)
{
    for (int i = 0; text && choices[i]; i++)
        if (strcasecmp(choices[i], text) == 0)
            return i;
    return -1;
}

bool read_choice(reader *in, const scrim_field *field, const json_t *json, int32_t *slot)
{
    int index = choice_index(field->choices, json_string_value(json));
    if (index >= 0) {
        *slot = index;
        return true;
    }
    text_buffer allowed = {0};
    text_add(&allowed, "one of");
    for (const char *const *name = field->choices; *name; name++)
        text_add_format(&allowed, "%s \"%s\"", name == field->choices ? "" : name[1] ? "," : " or", *name);
    reader_refuse(in, json, allowed.data);
    free(allowed.data);
    return false;
}

/* 29.97 and its kin are short for rates that decimals cannot write. */
static rational rate_from_decimal(double number)
{
    static const int64_t broadcast[] = {24, 30, 48, 60, 120};
    for (size_t i = 0; i < COUNT_OF(broadcast); i++)
        if (fabs(number - (double)broadcast[i] / 1.001) < 0.005)
            return (rational){broadcast[i] * 1000, 1001};
    return number > 0 && number < 1e9 ? rational_from_double(number, LARGEST_RATE_DENOMINATOR) : (rational){0, 1};
}

static rational rate_from_text(const char *text)
{
    char *end;
    long long num = strtoll(text, &end, 10), den = 0;
    end += strspn(end, " ");
    if (*end == '/')
        den = strtoll(end + 1, &end, 10);
    if (num > 0 && den > 0 && !*end)
        return rational_make(num, den);
    json_t *number = doc_json_parse(text, strlen(text), "", NULL);
    rational rate = rate_from_decimal(json_number_value(number));
    json_decref(number);
    return rate;
}

bool read_rate(reader *in, const scrim_field *field, const json_t *json, scrim_rate *slot)
{
    rational rate =
        json_is_string(json) ? rate_from_text(json_string_value(json)) : rate_from_decimal(json_number_value(json));
    double min, max, number = rational_to_double(rate);
    ecs_field_range(field, &min, &max);
    if (rate.num > 0 && rate.den <= LARGEST_RATE_DENOMINATOR && number >= min && number <= max) {
        *slot = (scrim_rate){rate.num, rate.den};
        return true;
    }
    text_buffer allowed = {0};
    text_add(&allowed, "a rate");
    describe_range(&allowed, field);
    text_add(&allowed, ", such as 25, 29.97 or \"30000/1001\"");
    reader_refuse(in, json, allowed.data);
    free(allowed.data);
    return false;
}
