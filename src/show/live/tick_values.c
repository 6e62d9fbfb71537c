#include "live/tick_values.h"

#include <string.h>

#include "base/shared.h"
#include "base/text.h"
#include "ecs/names.h"
#include "show/live_values.h"

bool tick_read_live(const scrim_tick *now, scrim_entity entity, scrim_component component, void *value, size_t bytes)
{
    const ecs_type *type = ecs_type_of(now->world, component);
    return type && value && bytes == type->desc.bytes &&
           live_read(now->world, entity, component, live_key_time(now->world, entity), value);
}

static double number_at(const ecs_place *place, const ecs_value *value, int axis)
{
    switch (place->type) {
    case SCRIM_INT32:
        return value->ints[axis];
    case SCRIM_INT64:
        return (double)value->wide;
    case SCRIM_FLOAT:
        return value->floats[axis];
    case SCRIM_DOUBLE:
        return value->real;
    default:
        return *(const unsigned char *)value;
    }
}

static bool is_allowed(const scrim_field *field, const ecs_place *place, const ecs_value *value, scrim_status *status)
{
    if (place->type == SCRIM_TEXT)
        return (value->text && text_is_utf8(value->text, strlen(value->text))) ||
               status_fail(status, "must be UTF-8 text");
    double min = place->min, max = place->max;
    if (place->type == SCRIM_FLOAT) { /* a limit such as 0.1 must let its nearest float through */
        min = (float)min;
        max = (float)max;
    } else if (place->type == SCRIM_BOOL || field->choices) {
        min = 0;
        for (max = field->choices ? 0 : 1; field->choices && field->choices[(size_t)max + 1];)
            max++;
    }
    for (int axis = 0; axis < ecs_field_axes(field); axis++) {
        double number = number_at(place, value, axis);
        if (!(number >= min && number <= max))
            return status_fail(status, "must be from %g to %g, not %g", min, max, number);
    }
    return true;
}

static bool set_place(scrim_world *run, scrim_entity entity, const scrim_field *field, const ecs_place *place,
                      const void *given, size_t bytes, scrim_status *status)
{
    if (bytes != place->bytes)
        return status_fail(status, "has %u bytes, not %zu", place->bytes, bytes);
    ecs_value value = {0};
    memcpy(&value, given, bytes);
    if (!is_allowed(field, place, &value, status))
        return false;
    const char *text = place->type == SCRIM_TEXT ? shared_text(value.text) : NULL;
    override_set(run, entity, place, text ? (ecs_value){.text = text} : value, 0);
    shared_release(text);
    return true;
}

bool tick_set_live(const scrim_tick *now, scrim_entity entity, const char *address, const void *value, size_t bytes,
                   scrim_status *status)
{
    ecs_place place;
    scrim_field field;
    if (ecs_place_find(now->world, address ? address : "", &place, &field, status) != ECS_FOUND)
        return false;
    const char *id = ecs_name_of(now->world, entity);
    if (!scrim_get(now->world, entity, place.component))
        return status_fail(status, "\"%s\" has no %s", id, ecs_type_of(now->world, place.component)->desc.name);
    if (value)
        return set_place(now->world, entity, &field, &place, value, bytes, status) ||
               status_prefix(status, "%s/%s", id, address);
    override_release(now->world, entity, &place);
    return true;
}
