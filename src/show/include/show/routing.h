/* Routings: canvases that several screens share. */
#pragma once

#include "base/log.h"
#include "show/components.h"

typedef enum routing_kind {
    ROUTING_DIRECT,
    ROUTING_TILED,
    ROUTING_FEED,
    ROUTING_PERSPECTIVE,
    ROUTING_PARALLEL
} routing_kind;
typedef enum routing_axis { AXIS_X, AXIS_Y } routing_axis;

/* The part of a canvas that is stretched over a screen. */
typedef struct region {
    scrim_entity screen;
    int32_t rect[4]; /* x, y, width and height, in pixels from the top left */
    const char *name;
} region;

typedef struct routing {
    routing_kind kind;
    scrim_list screens; /* of scrim_entity */
    routing_axis axis;
    int32_t resolution[2];
    scrim_list regions; /* of region */
    scrim_entity camera;
} routing;

/* Whether it throws its canvas onto its screens from a camera. */
static inline bool routing_is_thrown(const routing *given)
{
    return given->kind == ROUTING_PERSPECTIVE || given->kind == ROUTING_PARALLEL;
}

typedef ARRAY(region) region_list;

/* Appends one region for each screen that a routing reaches, in the routing's order, and gives the size of its canvas.
 * For a direct routing that is zeros, as each screen is its own. Each region of a thrown one is the whole canvas. */
void routing_lay_out(const scrim_world *world, const routing *given, region_list *regions, int canvas[2]);

/* Warns of each routing that will not draw what it seems to say. */
void routings_review(const scrim_world *world, const logger *log);

/* An SVG picture of the canvas of the tiled or feed routing with that id, with its regions outlined and labelled. To
 * free(). */
char *routing_svg(const scrim_world *world, const char *id, scrim_status *status);
