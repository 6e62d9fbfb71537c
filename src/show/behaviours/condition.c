/* `if`: lets a pulse through only when all that it asks is so. */
#include "behaviours/flow.h"

#include <string.h>

#include "base/shared.h"
#include "base/text.h"
#include "behaviours/install.h"
#include "behaviours/setting.h"
#include "ecs/names.h"
#include "show/schedule.h"

typedef enum comparison { IS_EQUAL, IS_UNEQUAL, IS_BELOW, IS_AT_MOST, IS_ABOVE, IS_AT_LEAST } comparison;

typedef struct condition {
    const setting *prepared;
    scrim_list states;
    int64_t from, to; /* -1 if left out */
    scrim_entity timeline;
    const char *address;
    comparison is;
    const char *value;
} condition;

static const scrim_field condition_fields[] = {
    SCRIM_FIELD(condition, states, SCRIM_ITEMS(transport_state, .choices = transport_state_names),
                .help = "The timeline must be in one of these, unless there are none."),
    SCRIM_FIELD(condition, from, .optional = true, BEHAVIOUR_FRAMES, .help = "It must be at or after this frame."),
    SCRIM_FIELD(condition, to, .optional = true, BEHAVIOUR_FRAMES, .help = "It must be before this frame."),
    BEHAVIOUR_TIMELINE(condition),
    SCRIM_FIELD(condition, address, .meaning = SCRIM_ADDRESS, .optional = true,
                .help = "A live field to compare, with its keys and overrides."),
    SCRIM_FIELD(condition, is, .choices = SCRIM_NAMES("equal", "unequal", "below", "at_most", "above", "at_least"),
                .help = "How that field must stand to `value`."),
    SCRIM_FIELD(condition, value, .meaning = SCRIM_JSON, .help = "As that field is written in a show."),
};

static const char *check_condition(const void *value, scrim_status *status)
{
    const condition *own = value;
    if (own->to < 0 || own->to > own->from)
        return NULL;
    status_set(status, "must be above `from`, which is %lld, not %lld", (long long)own->from, (long long)own->to);
    return "to";
}

const scrim_component_desc condition_desc =
    SCRIM_COMPONENT(condition, .name = "if", SCRIM_FIELDS(condition_fields), BEHAVIOUR_PART, .check = check_condition,
                    .help = "Ignores a behaviour's trigger unless all of this is so.");

static bool is_one_number(const ecs_place *place)
{
    return place->blends && (place->bytes == 4 || place->type == SCRIM_INT64 || place->type == SCRIM_DOUBLE);
}

const void *condition_prepare(const void *component, const ecs_preparer *with)
{
    const condition *own = component;
    if (!own->address)
        return text_equal(own->value, "null")
                   ? NULL
                   : ecs_prepare_warn(with, "value", "there is no address to compare with it");
    const setting *made = setting_prepare(own->address, own->value, with);
    if (!made || own->is <= IS_UNEQUAL || is_one_number(&made->place))
        return made;
    shared_release(made);
    return ecs_prepare_refuse(with, "is", "must be \"equal\" or \"unequal\", as %s is not one number", own->address);
}

/* Of a vector, the first axis that differs decides. */
static int compare_values(const ecs_place *place, const ecs_value *a, const ecs_value *b)
{
    switch (place->type) {
    case SCRIM_TEXT:
        return !text_equal(a->text, b->text);
    case SCRIM_BOOL:
        return COMPARE(a->flag, b->flag);
    case SCRIM_INT64:
        return COMPARE(a->wide, b->wide);
    case SCRIM_DOUBLE:
        return COMPARE(a->real, b->real);
    default:
        break;
    }
    int order = 0;
    for (uint32_t i = 0; !order && i < place->bytes / 4; i++)
        order = place->type == SCRIM_FLOAT ? COMPARE(a->floats[i], b->floats[i]) : COMPARE(a->ints[i], b->ints[i]);
    return order;
}

static bool field_agrees(const scrim_world *run, const condition *own)
{
    const setting *wanted = own->prepared;
    ecs_value now;
    if (!wanted || !live_value(run, ecs_name_find(run, wanted->id), &wanted->place, &now))
        return false;
    int order = compare_values(&wanted->place, &now, &wanted->value);
    const bool outcomes[] = {[IS_EQUAL] = order == 0,   [IS_UNEQUAL] = order != 0, [IS_BELOW] = (order < 0),
                             [IS_AT_MOST] = order <= 0, [IS_ABOVE] = (order > 0),  [IS_AT_LEAST] = order >= 0};
    return outcomes[own->is];
}

static bool timeline_agrees(const scrim_world *run, const condition *own)
{
    const transport *now = GET(run, timeline_named(run, own->timeline), transport);
    if (!now || now->frame < own->from || (own->to >= 0 && now->frame >= own->to))
        return false;
    for (size_t i = 0; i < own->states.count; i++)
        if (((const transport_state *)own->states.items)[i] == now->state)
            return true;
    return !own->states.count;
}

static void test_conditions(scrim_query *fired, const scrim_tick *now)
{
    EACH_MATCH (fired) {
        const condition *own = MATCHED(1, condition);
        if (!timeline_agrees(now->world, own) || (own->address && !field_agrees(now->world, own)))
            scrim_remove(now->world, MATCHED_ENTITY, COMPONENT(pulse));
    }
}

SYSTEM(condition, test_conditions, {SCRIM_PULSE, SCRIM_MODIFY}, {"if"});
