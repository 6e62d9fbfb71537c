/* The actions that begin and end a live override. */
#include "behaviours/flow.h"

#include <string.h>

#include "base/shared.h"
#include "behaviours/install.h"
#include "behaviours/setting.h"
#include "ecs/names.h"
#include "show/schedule.h"

static void setting_finish(void *block)
{
    const setting *self = block;
    if (self->place.type == SCRIM_TEXT)
        shared_release(self->value.text);
}

const setting *setting_prepare(const char *address, const char *json, const ecs_preparer *with)
{
    const char *rest = strchr(address, '/');
    ecs_place place;
    scrim_field field;
    /* Whoever read the address has said what is wrong with it. */
    if (!rest || ecs_place_find(with->world, rest + 1, &place, &field, NULL) != ECS_FOUND)
        return NULL;
    if (json && strcmp(json, "null") == 0)
        return ecs_prepare_warn(with, "value", "none is given for %s", address);
    ecs_value value = {0};
    if (json && !with->read(with, "value", &field, &place, json, &value))
        return NULL;
    size_t length = (size_t)(rest - address);
    setting *made = shared_create(sizeof *made, setting_finish);
    *made = (setting){memcpy(shared_attach(made, length + 1), address, length), place, value};
    return made;
}

static show_input input_for(const scrim_world *run, input_kind kind, const setting *target)
{
    return (show_input){kind, .entity = ecs_name_find(run, target->id), .place = target->place, .value = target->value};
}

typedef struct do_set {
    const setting *prepared;
    const char *address, *value;
    double seconds;
} do_set;

static const scrim_field do_set_fields[] = {
    SCRIM_FIELD(do_set, address, .meaning = SCRIM_ADDRESS, .help = "A live field, such as \"intro/blend/opacity\"."),
    SCRIM_FIELD(do_set, value, .meaning = SCRIM_JSON, .help = "As that field is written in a show."),
    SCRIM_FIELD(do_set, seconds, BEHAVIOUR_SECONDS, .help = "The length of a fade from the value that it has."),
};

const void *do_set_prepare(const void *component, const ecs_preparer *with)
{
    const do_set *own = component;
    if (!*own->address)
        return ecs_prepare_warn(with, "address", "it names no field, so nothing is set");
    const setting *made = setting_prepare(own->address, own->value, with);
    if (made && own->seconds > 0 && !made->place.blends)
        ecs_prepare_warn(with, "seconds", "%s cannot fade, so it is set at once", own->address);
    return made;
}

static double set_field(const scrim_tick *now, scrim_entity entity, const void *component)
{
    (void)entity;
    const do_set *own = component;
    if (!own->prepared)
        return 0;
    show_input input = input_for(now->world, INPUT_SET, own->prepared);
    input.ticks = input.place.blends ? show_ticks_in(now->world, own->seconds) : 0;
    tick_do((const tick *)now, &input);
    return (double)input.ticks * now->seconds;
}

const scrim_component_desc do_set_desc =
    SCRIM_COMPONENT(do_set, .name = "do.set", SCRIM_FIELDS(do_set_fields), ACTION(set_field),
                    .help = "Sets or fades a field, as a live override.");

typedef struct do_release {
    const setting *prepared;
    const char *address;
} do_release;

static const scrim_field do_release_fields[] = {
    SCRIM_FIELD(do_release, address, .meaning = SCRIM_ADDRESS, .optional = true,
                .help = "A live field. Left out, every override ends."),
};

const void *do_release_prepare(const void *component, const ecs_preparer *with)
{
    const do_release *own = component;
    return own->address ? setting_prepare(own->address, NULL, with) : NULL;
}

static double release_field(const scrim_tick *now, scrim_entity entity, const void *component)
{
    (void)entity;
    const do_release *own = component;
    show_input input = {INPUT_RELEASE_ALL};
    if (own->prepared)
        input = input_for(now->world, INPUT_RELEASE, own->prepared);
    if (own->prepared || !own->address)
        tick_do((const tick *)now, &input);
    return 0;
}

const scrim_component_desc do_release_desc =
    SCRIM_COMPONENT(do_release, .name = "do.release", SCRIM_FIELDS(do_release_fields), ACTION(release_field),
                    .help = "Ends a live override.");
