#include "osc/values.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "doc/value.h"

const char *osc_argument_text(const message_argument *argument, char room[OSC_NUMBER_TEXT])
{
    if (argument->text)
        return argument->text;
    double number = argument->number;
    bool single = !argument->whole && fabs(number) <= FLT_MAX && (float)number == number;
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(room, OSC_NUMBER_TEXT, "%.*g", number == floor(number) ? DBL_DECIMAL_DIG : digits, number);
        if (single ? strtof(room, NULL) == (float)number : strtod(room, NULL) == number)
            break;
    }
    return room;
}

/* Some senders have nothing but text. */
static bool number_of(const message_argument *argument, bool is_switch, double *number)
{
    *number = argument->number;
    if (!argument->text)
        return true;
    static const char *const words[] = {"false", "true", "off", "on"};
    for (size_t i = 0; is_switch && i < COUNT_OF(words); i++) {
        if (strcasecmp(argument->text, words[i]) == 0) {
            *number = (double)(i % 2);
            return true;
        }
    }
    char *end;
    *number = strtod(argument->text, &end);
    return end != argument->text && !*end && isfinite(*number);
}

static json_t *json_for(const scrim_field *field, const ecs_place *place, const message_argument *argument)
{
    double number;
    char room[OSC_NUMBER_TEXT];
    if (field->type == SCRIM_TEXT || !number_of(argument, field->type == SCRIM_BOOL, &number))
        return json_string(osc_argument_text(argument, room));
    if (field->type == SCRIM_BOOL)
        return json_boolean(number >= 0.5);
    if (field->choices) {
        size_t index = 0;
        while (field->choices[index + 1] && (double)index + 0.5 <= number)
            index++;
        return json_string(field->choices[index]);
    }
    number = CLAMP(number, place->min, place->max);
    return json_real(field->type == SCRIM_INT32 || field->type == SCRIM_INT64 ? round(number) : number);
}

bool osc_value_read(const scrim_world *world, const scrim_field *field, const ecs_place *place,
                    const message_argument *arguments, size_t count, const char *address, ecs_value *value,
                    scrim_status *status)
{
    if (!count)
        return status_fail(status, "%s needs a value", address);
    json_t *all = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(all, json_for(field, place, &arguments[i]));
    bool good = value_read_live(world, field, place, count == 1 ? json_array_get(all, 0) : all, address, value, status);
    json_decref(all);
    return good;
}
