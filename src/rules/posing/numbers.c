#include "numbers.h"

#include <math.h>

static json_t *rounded(double number, int places)
{
    return doc_json_number(round(number * pow(10, places)) / pow(10, places) + 0.0);
}

json_t *numbers_json(const double *numbers, int count, int places)
{
    json_t *value = count > 1 ? json_array() : rounded(*numbers, places);
    for (int i = 0; count > 1 && i < count; i++)
        json_array_append_new(value, rounded(numbers[i], places));
    return value;
}

json_t *floats_json(const float *numbers, int count, int places)
{
    json_t *value = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(value, rounded(numbers[i], places));
    return value;
}

bool numbers_read(const json_t *object, const char *name, double *numbers, int count, scrim_status *status)
{
    const json_t *given = json_object_get(object, name);
    bool good = count == 1 || json_array_size(given) == (size_t)count;
    for (int i = 0; given && good && i < count; i++) {
        const json_t *each = count > 1 ? json_array_get(given, (size_t)i) : given;
        numbers[i] = json_number_value(each);
        good = json_is_number(each) && fabs(numbers[i]) <= 1e9;
    }
    if (!given || good)
        return true;
    return count > 1 ? status_fail(status, "\"%s\" must be a list of %d numbers, within a billion", name, count)
                     : status_fail(status, "\"%s\" must be a number, within a billion", name);
}

void changes_set(json_t *changes, const char *component, const char *field, json_t *value)
{
    if (!json_object_get(changes, component))
        json_object_set_new(changes, component, json_object());
    json_object_set_new(json_object_get(changes, component), field, value);
}
