#include "edit/overrides.h"

#include <string.h>

#include "doc/value.h"

ecs_lookup override_input(const scrim_world *world, const char *address, const char *json, show_input *input,
                          scrim_status *status)
{
    *input = (show_input){.kind = json ? INPUT_SET : address ? INPUT_RELEASE : INPUT_RELEASE_ALL};
    if (input->kind == INPUT_RELEASE_ALL)
        return ECS_FOUND;
    scrim_field field;
    ecs_lookup result = ecs_address_find(world, address ? address : "", &input->entity, &input->place, &field, status);
    if (result != ECS_FOUND || !json)
        return result;
    json_t *value = doc_json_parse(json, strlen(json), address, status);
    bool good = value && value_read_live(world, &field, &input->place, value, address, &input->value, status);
    json_decref(value);
    if (!good)
        show_input_finish(input);
    return good ? ECS_FOUND : ECS_REFUSED;
}
