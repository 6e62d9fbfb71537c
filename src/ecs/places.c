#include "ecs/places.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "ecs/names.h"

static bool is_for_users(const ecs_type *type)
{
    return type && !type->derived && !type->desc.is_interface;
}

scrim_component ecs_component_for_users(const scrim_world *world, const char *name)
{
    scrim_component found = scrim_component_find(world, name);
    return is_for_users(ecs_type_of(world, found)) ? found : (scrim_component){0};
}

const char *ecs_nearest_component(const scrim_world *world, const char *name)
{
    text_guess guess = {.wanted = name};
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        const ecs_type *type = ecs_type_of(world, each);
        if (is_for_users(type) && !type->desc.passing)
            text_guess_offer(&guess, type->desc.name);
    }
    return guess.best;
}

const char *ecs_nearest_field(const scrim_field *fields, uint32_t count, const char *name)
{
    text_guess guess = {.wanted = name};
    for (uint32_t i = 0; i < count; i++)
        text_guess_offer(&guess, fields[i].name);
    return guess.best;
}

void ecs_field_range(const scrim_field *field, double *min, double *max)
{
    /* Whole numbers stop where a double, and so JSON, still holds each one. */
    double most = field->type == SCRIM_INT32   ? INT32_MAX
                  : field->type == SCRIM_INT64 ? 0x1p53
                  : field->type == SCRIM_FLOAT ? FLT_MAX
                                               : DBL_MAX;
    bool bounded = field->min < field->max, color = field->meaning == SCRIM_COLOR;
    *min = bounded ? MAX(field->min, -most) : color ? 0 : -most;
    *max = bounded ? MIN(field->max, most) : color ? 1 : most;
}

static ecs_lookup unknown(scrim_status *status, const char *what, const char *name, const char *nearest)
{
    if (nearest)
        status_set(status, "there is no %s \"%s\"; the nearest is \"%s\"", what, name, nearest);
    else
        status_set(status, "there is no %s \"%s\"", what, name);
    return ECS_UNKNOWN;
}

/* Narrows a vector's line to one of its axes. */
static bool select_axis(scrim_field *field, const char *name, scrim_status *status)
{
    static const char names[] = "0123xyz";
    const char *letter = name[0] && !name[1] ? strchr(names, name[0]) : NULL;
    int axes = ecs_field_axes(field), axis = letter ? (int)(letter - names) % 4 : axes;
    if (axes == 1)
        return status_fail(status, "%s is not a vector, so it has no part \"%s\"", field->name, name);
    if (axis >= axes)
        return status_fail(status, "%s has no part \"%s\"; its parts are %s, or 0 to %d", field->name, name,
                           axes == 2 ? "x and y" : "x, y and z", axes - 1);
    ecs_field_range(field, &field->min, &field->max);
    field->meaning = SCRIM_PLAIN;
    field->bytes /= (uint32_t)axes;
    field->offset += (uint32_t)axis * field->bytes;
    return true;
}

/* Ends `text` at its first '/', and returns what followed, or null. */
static char *cut(char *text)
{
    char *slash = strchr(text, '/');
    if (slash)
        *slash++ = 0;
    return slash;
}

/* Narrows a quad's line to a point, as "2" does, or to an axis of one, as "2/x" does. */
static bool select_point(scrim_field *field, char *name, scrim_status *status)
{
    const char *axis_name = cut(name);
    if (name[0] < '0' || name[0] > '3' || name[1])
        return status_fail(status, "%s has no part \"%s\"; its parts are the points 0 to 3", field->name, name);
    field->meaning = SCRIM_PLAIN;
    field->bytes /= 4;
    field->offset += (uint32_t)(name[0] - '0') * field->bytes;
    return !axis_name || select_axis(field, axis_name, status);
}

static bool select_part(scrim_field *field, char *name, scrim_status *status)
{
    return field->meaning == ECS_QUAD ? select_point(field, name, status) : select_axis(field, name, status);
}

ecs_lookup ecs_place_find(const scrim_world *world, const char *address, ecs_place *place, scrim_field *field,
                          scrim_status *status)
{
    char component_name[512];
    snprintf(component_name, sizeof component_name, "%s", address);
    char *field_name = cut(component_name);
    if (!field_name) {
        status_set(status, "\"%s\" must name a component and a field, such as \"blend/opacity\"", address);
        return ECS_REFUSED;
    }
    char *axis_name = cut(field_name);
    scrim_component component = ecs_component_for_users(world, component_name);
    if (!component.id)
        return unknown(status, "component", component_name, ecs_nearest_component(world, component_name));
    const scrim_component_desc *desc = &ecs_type_of(world, component)->desc;
    const scrim_field *whole = ecs_field_find(desc->fields, desc->field_count, field_name);
    if (!whole)
        return unknown(status, "field", field_name, ecs_nearest_field(desc->fields, desc->field_count, field_name));
    if (!whole->live || whole->type == SCRIM_REFERENCE || whole->type == SCRIM_RATE) {
        status_set(status, "%s/%s is not live, so it cannot be keyed or overridden", desc->name, whole->name);
        return ECS_REFUSED;
    }
    scrim_field part = *whole;
    part.optional = false;
    if (axis_name && !select_part(&part, axis_name, status))
        return ECS_REFUSED;
    *place = (ecs_place){.component = component,
                         .offset = part.offset,
                         .bytes = part.bytes,
                         .type = part.type,
                         .is_axis = axis_name != NULL,
                         .blends = part.type != SCRIM_BOOL && part.type != SCRIM_TEXT && !part.choices};
    ecs_field_range(&part, &place->min, &place->max);
    if (field)
        *field = part;
    return ECS_FOUND;
}

ecs_lookup ecs_address_find(const scrim_world *world, const char *address, scrim_entity *entity, ecs_place *place,
                            scrim_field *field, scrim_status *status)
{
    const char *rest = strchr(address, '/');
    if (!rest || !strchr(rest + 1, '/')) {
        status_set(status, "\"%s\" is not an address such as \"intro/blend/opacity\"", address);
        return ECS_REFUSED;
    }
    char id[ECS_LONGEST_ID + 2];
    snprintf(id, sizeof id, "%.*s", (int)(rest - address), address);
    *entity = ecs_name_find(world, id);
    ecs_lookup result = ecs_place_find(world, rest + 1, place, field, status);
    if (result != ECS_FOUND)
        return result;
    if (!entity->bits)
        return unknown(status, "entity", id, NULL);
    if (!scrim_get(world, *entity, place->component)) {
        status_set(status, "\"%s\" has no %s", id, ecs_type_of(world, place->component)->desc.name);
        return ECS_UNKNOWN;
    }
    return ECS_FOUND;
}

ecs_value ecs_place_get(const ecs_place *place, const void *component)
{
    ecs_value value = {0};
    memcpy(&value, (const char *)component + place->offset, place->bytes);
    return value;
}

void ecs_place_set(const ecs_place *place, void *component, const ecs_value *value)
{
    memcpy((char *)component + place->offset, value, place->bytes);
}

static double mix_number(const ecs_place *place, double from, double to, double amount)
{
    double mixed = amount == 1 ? to : from + (to - from) * amount;
    return CLAMP(mixed, place->min, place->max);
}

ecs_value ecs_place_mix(const ecs_place *place, const ecs_value *from, const ecs_value *to, double amount)
{
    if (!place->blends)
        return amount >= 1 ? *to : *from;
    ecs_value mixed = {0};
    if (place->type == SCRIM_DOUBLE)
        mixed.real = mix_number(place, from->real, to->real, amount);
    if (place->type == SCRIM_INT64)
        mixed.wide = llround(mix_number(place, (double)from->wide, (double)to->wide, amount));
    for (size_t i = 0; place->type == SCRIM_FLOAT && i < place->bytes / sizeof(float); i++)
        mixed.floats[i] = (float)mix_number(place, from->floats[i], to->floats[i], amount);
    for (size_t i = 0; place->type == SCRIM_INT32 && i < place->bytes / sizeof(int32_t); i++)
        mixed.ints[i] = (int32_t)lround(mix_number(place, from->ints[i], to->ints[i], amount));
    return mixed;
}
