/* The mistakes that leave a routing usable. */
#include "routing/layout.h"

#include "ecs/names.h"
#include "show/entities.h"

/* For each entity's index, the routing that listed it last. */
typedef ARRAY(const routing *) listings;

static bool is_repeated(listings *seen, const routing *given, scrim_entity listed)
{
    ARRAY_RESERVE(*seen, (size_t)ecs_entity_index(listed) + 1);
    const routing **last = &seen->items[ecs_entity_index(listed)], *before = *last;
    *last = given;
    return before == given;
}

static void review_rect(const char *id, const routing *given, size_t index, const logger *log)
{
    region part = routing_list_item(given, index);
    int bounds[4];
    bool some = region_on_canvas(&part, given->resolution, bounds);
    if (bounds[2] - bounds[0] == part.rect[2] && bounds[3] - bounds[1] == part.rect[3])
        return;
    log_say(log, LOG_WARNING, "%s/routing/regions[%zu]/rect: [%d, %d, %d, %d] lies %s the canvas of %d by %d, %s", id,
            index, part.rect[0], part.rect[1], part.rect[2], part.rect[3], some ? "partly outside" : "outside",
            given->resolution[0], given->resolution[1], some ? "and that part shows nothing" : "so it shows nothing");
}

static void review_routing(const scrim_world *world, const char *id, const routing *given, listings *seen,
                           const logger *log)
{
    const char *list = routing_list_name(given);
    if (routing_is_thrown(given) && !given->camera.bits)
        log_say(log, LOG_WARNING, "%s/routing/camera: this kind of routing needs a camera, so its layers draw nowhere",
                id);
    if (!routing_is_thrown(given) && given->camera.bits)
        log_say(log, LOG_WARNING, "%s/routing/camera: this is only for the kinds \"perspective\" and \"parallel\"", id);
    bool reaches = false;
    for (size_t i = 0; i < routing_list_count(given); i++) {
        scrim_entity listed = routing_list_item(given, i).screen;
        bool exists = GET(world, listed, screen) != NULL;
        reaches |= exists;
        if (!listed.bits)
            log_say(log, LOG_WARNING, "%s/routing/%s[%zu]: no screen is given, so it shows nowhere", id, list, i);
        else if (exists && is_repeated(seen, given, listed))
            log_say(log, LOG_WARNING, "%s/routing/%s[%zu]: \"%s\" is listed twice, and only the first counts", id, list,
                    i, ecs_name_of(world, listed));
        if (given->kind == ROUTING_FEED)
            review_rect(id, given, i, log);
    }
    if (reaches)
        return;
    const char *hint = routing_list_count(given) ? ""
                       : given->regions.count    ? "; `regions` are only for the kind \"feed\""
                       : given->screens.count    ? "; a feed takes `regions`, not `screens`"
                                                 : "";
    log_say(log, LOG_WARNING, "%s/routing/%s: this routing reaches no screen, so its layers draw nowhere%s", id, list,
            hint);
}

void routings_review(const scrim_world *world, const logger *log)
{
    entity_list routings = {0};
    entities_with(world, "routing", &routings);
    listings seen = {0};
    ARRAY_EACH (each, routings)
        review_routing(world, ecs_name_of(world, *each), GET(world, *each, routing), &seen, log);
    ARRAY_FREE(seen);
    ARRAY_FREE(routings);
}
