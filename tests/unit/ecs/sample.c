#include "sample.h"

const int spot_methods = 1;

static const scrim_field spot_fields[] = {SCRIM_FIELD(spot, x, .live = true), SCRIM_FIELD(spot, y, .live = true)};
static const scrim_field label_fields[] = {SCRIM_FIELD(label, number, .max = 9), SCRIM_FIELD(label, text, .help = "?")};

const scrim_component_desc spot_desc = SCRIM_COMPONENT(spot, .name = "spot", SCRIM_FIELDS(spot_fields),
                                                       .implements = SCRIM_ROLES({"shape", &spot_methods}));
const scrim_component_desc label_desc =
    SCRIM_COMPONENT(label, .name = "label", SCRIM_FIELDS(label_fields), .implements = SCRIM_ROLES({"shape", NULL}));

scrim_component try_install(scrim_world *world, const scrim_component_desc *desc, scrim_status *status)
{
    ecs_type *type = ecs_type_create(desc, status);
    if (!type)
        return NONE;
    if (desc->fields == spot_fields)
        ((spot *)type->defaults)->x = 7;
    if (desc->fields == label_fields)
        ((label *)type->defaults)->text = shared_text("untitled");
    return ecs_type_install(world, type, NONE, status);
}

scrim_component install(scrim_world *world, const scrim_component_desc *desc)
{
    scrim_status status;
    scrim_component component = try_install(world, desc, &status);
    if (!component.id)
        fail_msg("%s", status.message);
    return component;
}

sample sample_create(void)
{
    static const scrim_component_desc glow_desc =
        SCRIM_COMPONENT(spot, .name = "glow", SCRIM_FIELDS(spot_fields), .passing = true);
    sample s = {.world = scrim_world_create()};
    s.glow = install(s.world, &glow_desc);
    s.shape = install(s.world, TAG(.name = "shape", .is_interface = true, .needs = SCRIM_NAMES("glow")));
    s.spot = install(s.world, &spot_desc);
    s.label = install(s.world, &label_desc);
    s.mark = install(s.world, TAG(.name = "mark"));
    return s;
}

int sample_enter(void **state)
{
    sample *s = NEW(sample);
    *s = sample_create();
    *state = s;
    return 0;
}

int sample_leave(void **state)
{
    sample *s = *state;
    scrim_world_destroy(s->world);
    free(s);
    return 0;
}

scrim_entity create_with(scrim_world *world, scrim_component component)
{
    scrim_entity entity = scrim_entity_create(world, NONE);
    assert_non_null(scrim_add(world, entity, component));
    return entity;
}

void set_label(const sample *s, scrim_entity entity, const char *text)
{
    label *value = scrim_add(s->world, entity, s->label);
    label wanted = {value->number, shared_text(text)};
    ecs_type_assign(ecs_type_of(s->world, s->label), value, &wanted);
    shared_release(wanted.text);
}
