#include "values.h"

#include <string.h>

#include "base/shared.h"

const void *ecs_type_long_value(const ecs_type *type, const void *component, uint32_t which)
{
    const void *block;
    memcpy(&block, (const char *)component + type->long_offsets[which], sizeof block);
    return block;
}

void ecs_type_retain_values(const ecs_type *type, const void *component)
{
    for (uint32_t i = 0; i < type->long_count; i++)
        shared_retain(ecs_type_long_value(type, component, i));
}

void ecs_type_release_values(const ecs_type *type, const void *component)
{
    for (uint32_t i = 0; i < type->long_count; i++)
        shared_release(ecs_type_long_value(type, component, i));
}

void ecs_type_assign(const ecs_type *type, void *component, const void *value)
{
    ecs_type_retain_values(type, value);
    ecs_type_release_values(type, component);
    memmove(component, value, type->desc.bytes);
}
