/* What the editor's Outputs and Routing draw from: layouts, mistakes and displays. */
#include "editor/routes.h"

#include <string.h>

#include "base/shared.h"
#include "doc/json.h"
#include "ecs/names.h"
#include "engine/displays.h"
#include "show/compose.h"
#include "show/routing.h"
#include "show/surface.h"

static json_t *layout_json(const scrim_world *world, const routing *given)
{
    region_list regions = {0};
    int canvas[2];
    routing_lay_out(world, given, &regions, canvas);
    json_t *list = json_array();
    ARRAY_EACH (each, regions)
        json_array_append_new(list, json_pack("{s:s, s:[iiii]}", "screen", ecs_name_of(world, each->screen), "rect",
                                              each->rect[0], each->rect[1], each->rect[2], each->rect[3]));
    ARRAY_FREE(regions);
    return json_pack("{s:[ii], s:o}", "canvas", canvas[0], canvas[1], "regions", list);
}

static json_t *layouts_json(const scrim_world *world)
{
    json_t *layouts = json_object();
    entity_list routings = {0};
    entities_with(world, "routing", &routings);
    ARRAY_EACH (each, routings)
        json_object_set_new(layouts, ecs_name_of(world, *each), layout_json(world, GET(world, *each, routing)));
    ARRAY_FREE(routings);
    return layouts;
}

static void add_warning(void *list, log_level level, const char *text)
{
    (void)level;
    json_array_append_new(list, doc_json_message(text));
}

void editor_route_mapping(exchange *asked)
{
    const scrim_world *world = engine_snapshot(asked->running);
    const logger warnings = {add_warning, json_array()};
    outputs_review(world, &warnings);
    routings_review(world, &warnings);
    json_t *reply = json_pack("{s:o, s:o}", "layouts", layouts_json(world), "warnings", warnings.context);
    shared_release(world);
    exchange_reply_json(asked, 200, reply, 0);
}

void editor_route_displays(exchange *asked)
{
    const scrim_world *world = engine_snapshot(asked->running);
    json_t *reply = displays_report(asked->desc->shown, world);
    shared_release(world);
    exchange_reply_json(asked, 200, reply, 0);
}

void editor_route_feedmap(exchange *asked)
{
    const char *id = exchange_parameter(asked, "id");
    const scrim_world *world = engine_snapshot(asked->running);
    scrim_status status;
    char *svg = routing_svg(world, id ? id : "", &status);
    shared_release(world);
    if (svg)
        exchange_reply(asked, 200, "image/svg+xml", svg, strlen(svg));
    else
        exchange_fail(asked, &status);
    free(svg);
}
