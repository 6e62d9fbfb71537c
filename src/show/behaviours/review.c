/* The mistakes that show only in a whole behaviour, or between several. */
#include "show/behaviours.h"

#include "behaviours/flow.h"
#include "behaviours/setting.h"
#include "behaviours/spawn.h"
#include "ecs/names.h"

static bool has_any(const scrim_world *world, scrim_entity entity, scrim_component interface_type)
{
    return ecs_implementer(world, entity, interface_type, (scrim_component){0}).id != 0;
}

static void review_address(const scrim_world *world, scrim_entity entity, scrim_component component, const logger *log)
{
    const addressing *own = scrim_get(world, entity, component);
    const setting *target = own ? own->prepared : NULL;
    scrim_entity addressed = target ? ecs_name_find(world, target->id) : (scrim_entity){0};
    if (addressed.bits && !scrim_get(world, addressed, target->place.component))
        log_say(log, LOG_WARNING, "%s/%s/address: \"%s\" has no %s", ecs_name_of(world, entity),
                ecs_type_of(world, component)->desc.name, target->id,
                ecs_type_of(world, target->place.component)->desc.name);
}

static void review_parts(const scrim_world *world, scrim_entity entity, const logger *log)
{
    const char *id = ecs_name_of(world, entity);
    review_address(world, entity, COMPONENT(condition), log);
    review_address(world, entity, COMPONENT(do_set), log);
    review_address(world, entity, COMPONENT(do_release), log);
    const when_done *following = GET(world, entity, when_done);
    if (following && !following->behaviour.bits)
        log_say(log, LOG_WARNING, "%s/when.done/behaviour: none is given, so it never fires", id);
    const when_udp *listening = GET(world, entity, when_udp);
    if (listening && !listening->port)
        log_say(log, LOG_WARNING, "%s/when.udp/port: none is given, so it never fires", id);
    const steering *calling = scrim_get(world, entity, COMPONENT(do_cue));
    if (calling && !calling->cue.bits)
        log_say(log, LOG_WARNING, "%s/do.cue/cue: none is given, so nothing is called", id);
    const do_spawn *spawning = GET(world, entity, do_spawn);
    if (spawning && spawning->prototype && !GET(world, *spawning->prototype, layer))
        log_say(log, LOG_WARNING, "%s/do.spawn/template: \"%s\" makes no layer, so nothing is spawned", id,
                spawning->template);
}

void behaviours_review(const scrim_world *world, const logger *log)
{
    ARRAY(bool) followed = {0}; /* by entity index */
    scrim_query *followers = ecs_query_reading(world, (scrim_term[]){{"when.done"}, {0}}, NULL);
    EACH_MATCH (followers) {
        size_t index = ecs_entity_index(MATCHED(0, when_done)->behaviour);
        ARRAY_RESERVE(followed, index + 1);
        followed.items[index] |= MATCHED(0, when_done)->behaviour.bits != 0;
    }
    scrim_query_destroy(followers);

    scrim_query *behaviours = ecs_query_reading(world, (scrim_term[]){{"behaviour"}, {0}}, NULL);
    EACH_MATCH (behaviours) {
        scrim_entity entity = MATCHED_ENTITY;
        const char *id = ecs_name_of(world, entity);
        if (!ecs_name_is_listed(world, entity)) {
            log_say(log, LOG_WARNING, "%s: a spawned layer's triggers and actions do nothing", id);
            continue;
        }
        ARRAY_RESERVE(followed, (size_t)ecs_entity_index(entity) + 1);
        if (!has_any(world, entity, COMPONENT(trigger)))
            log_say(log, LOG_WARNING, "%s: this behaviour has no trigger, such as when.cue, so it never fires", id);
        if (!has_any(world, entity, COMPONENT(action)) && !followed.items[ecs_entity_index(entity)])
            log_say(log, LOG_WARNING, "%s: this behaviour has no action, such as do.go, and no other follows it", id);
        review_parts(world, entity, log);
    }
    scrim_query_destroy(behaviours);
    ARRAY_FREE(followed);
}
