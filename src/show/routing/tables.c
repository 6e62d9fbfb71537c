#include "show/routing.h"

#include "base/status.h"

const scrim_component_desc canvas_desc = {.size = sizeof canvas_desc,
                                          .name = "canvas",
                                          .is_interface = true,
                                          .help = "What a layer can be routed to: a screen or a routing."};

static const scrim_field region_fields[] = {
    SCRIM_FIELD(region, screen, .target = "screen", .help = "That it is stretched over."),
    SCRIM_FIELD(region, rect, .min = -PICTURE_MAX_SIDE, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Its x, y, width and height, from the canvas's top left."),
    SCRIM_FIELD(region, name, .help = "For people, and for the routing's SVG template."),
};

static const scrim_field routing_fields[] = {
    SCRIM_FIELD(routing, kind, .choices = SCRIM_NAMES("direct", "tiled", "feed", "perspective", "parallel"),
                .help = "Whether the canvas is each screen, the screens edge to edge, cut into regions, or thrown."),
    SCRIM_FIELD(routing, screens, SCRIM_ITEMS(scrim_entity, .target = "screen"),
                .help = "Those of any kind but a feed."),
    SCRIM_FIELD(routing, axis, .choices = SCRIM_NAMES("x", "y"), .help = "Tiles run left to right, or top to bottom."),
    SCRIM_FIELD(routing, resolution, .initial = "[1920, 1080]", .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Width and height of the canvas, if it is a feed's or is thrown."),
    SCRIM_FIELD(routing, regions, SCRIM_ITEMS(region, SCRIM_FIELDS(region_fields)),
                .help = "The parts of a feed's canvas that its screens show."),
    SCRIM_FIELD(routing, camera, .target = "camera", .help = "That a perspective or a parallel routing throws from."),
};

static const char *check_routing(const void *value, scrim_status *status)
{
    const routing *given = value;
    const region *regions = given->regions.items;
    for (size_t i = 0; i < given->regions.count; i++) {
        const int32_t *rect = regions[i].rect;
        if (rect[2] < 1 || rect[3] < 1) {
            status_set(status,
                       "the rect of regions[%zu] must be [x, y, width, height] and at least 1 by 1, not %d by %d", i,
                       rect[2], rect[3]);
            return "regions";
        }
    }
    return NULL;
}

const scrim_component_desc routing_desc =
    SCRIM_COMPONENT(routing, .name = "routing", SCRIM_FIELDS(routing_fields), .check = check_routing,
                    .implements = SCRIM_ROLES({"role"}, {"canvas"}),
                    .help = "A canvas over several screens, for any number of layers.");
