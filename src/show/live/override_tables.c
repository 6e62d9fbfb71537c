/* Carrying live overrides, by name, into a table that has replaced their component's. */
#include <stdio.h>

#include "base/shared.h"
#include "base/text.h"
#include "live/overrides.h"
#include "show/activity.h"

static const scrim_field *field_at(const ecs_type *type, uint32_t offset)
{
    for (const scrim_field *field = type->desc.fields; field < type->desc.fields + type->desc.field_count; field++)
        if (offset >= field->offset && offset < field->offset + field->bytes)
            return field;
    return NULL;
}

void place_name(const ecs_type *type, const ecs_place *place, char name[PLACE_LONGEST_NAME])
{
    const scrim_field *field = field_at(type, place->offset);
    const uint32_t part = (place->offset - field->offset) / place->bytes;
    char parts[32] = "";
    if (field->meaning == ECS_QUAD && place->bytes * 8 == field->bytes)
        snprintf(parts, sizeof parts, "/%u/%u", part / 2, part % 2);
    else if (place->bytes < field->bytes)
        snprintf(parts, sizeof parts, "/%u", part);
    snprintf(name, PLACE_LONGEST_NAME, "%s/%s%s", type->desc.name, field->name, parts);
}

static bool choose_again(const scrim_field *old, const scrim_field *now, ecs_value *value)
{
    if (!old->choices || !now->choices)
        return !old->choices && !now->choices;
    for (int32_t i = 0; now->choices[i]; i++) {
        if (text_equal(now->choices[i], old->choices[value->ints[0]])) {
            value->ints[0] = i;
            return true;
        }
    }
    return false;
}

static void carry_over(const scrim_world *run, override *self, const ecs_type *type)
{
    const scrim_field *old = field_at(self->type, self->place.offset);
    if (!old)
        return;
    char address[PLACE_LONGEST_NAME];
    place_name(self->type, &self->place, address);
    ecs_place place;
    scrim_field now;
    if (ecs_place_find(run, address, &place, &now, NULL) != ECS_FOUND || place.type != self->place.type ||
        place.bytes != self->place.bytes || !choose_again(old, &now, &self->to))
        return;
    self->place = place;
    shared_release(self->type);
    self->type = shared_retain(type);
}

void overrides_follow_tables(const scrim_world *run, scrim_query *overridden)
{
    for (scrim_run some; scrim_query_next(overridden, &some);) {
        const overrides *lists = some.arrays[0];
        for (size_t i = 0; i < some.count; i++)
            ARRAY_EACH (each, *lists[i].list)
                if (each->type != ecs_type_of(run, each->place.component))
                    carry_over(run, each, ecs_type_of(run, each->place.component));
    }
}
