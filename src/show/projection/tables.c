#include "show/projector.h"

#include "base/status.h"

#define FARTHEST 100000

static const scrim_field point_fields[] = {
    SCRIM_FIELD(projector_point, world, .min = -FARTHEST, .max = FARTHEST, .unit = "metres",
                .help = "A place on the stage."),
    SCRIM_FIELD(projector_point, pixel, .min = -PICTURE_MAX_SIDE, .max = 2 * PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Where the projector has to light to hit it, from the top left corner."),
};

static const scrim_field projector_fields[] = {
    SCRIM_FIELD(projector, resolution, .initial = "[1920, 1080]", .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Width and height."),
    SCRIM_FIELD(projector, throw, .initial = "1.5", .min = 0.05, .max = 100, .live = true,
                .help = "The distance over the width of the picture there."),
    SCRIM_FIELD(projector, shift, .min = -10, .max = 10, .live = true,
                .help = "How far the lens moves the picture right and up, as parts of its width and height."),
    SCRIM_FIELD(projector, distortion, .min = -1000, .max = 1000, .live = true, .help = "The radial terms k1 and k2."),
    SCRIM_FIELD(projector, near, .initial = "0.1", .min = 0.001, .max = FARTHEST, .unit = "metres", .live = true,
                .help = "It shows nothing closer than this, along its axis."),
    SCRIM_FIELD(projector, far, .initial = "200", .min = 0.001, .max = FARTHEST, .unit = "metres", .live = true,
                .help = "It shows nothing farther than this, along its axis."),
    SCRIM_FIELD(projector, enabled, .initial = "true", .live = true,
                .help = "A disabled projector is black, and those that overlap it make up its light."),
    SCRIM_FIELD(projector, targets, SCRIM_ITEMS(scrim_entity, .target = "screen"),
                .help = "The screens that it shows. With none listed, every projection screen."),
    SCRIM_FIELD(projector, blend, .initial = "true", .live = true,
                .help = "Whether it shares the light where it overlaps others. Turn it off for a stacked projector."),
    SCRIM_FIELD(projector, gamma, .initial = "2.2", .min = 0.5, .max = 5, .live = true,
                .help = "Of the real projector: its light is a pixel's value to this power. Only blending uses it."),
    SCRIM_FIELD(projector, points, SCRIM_ITEMS(projector_point, SCRIM_FIELDS(point_fields)),
                .help = "The pairs that it is calibrated from."),
    SCRIM_FIELD(projector, pin, .live = true,
                .help = "Whether the picture is warped smoothly, so that each of `points` lands exactly."),
};

static const char *check_projector(const void *value, scrim_status *status)
{
    const projector *given = value;
    if (given->pin && given->points.count > RESIDUAL_MOST_POINTS) {
        status_set(status, "can hold at most %d points, and there are %zu", RESIDUAL_MOST_POINTS, given->points.count);
        return "pin";
    }
    if (given->far > given->near)
        return NULL;
    status_set(status, "must be more than `near`, which is %g, not %g", given->near, given->far);
    return "far";
}

const scrim_component_desc projector_desc =
    SCRIM_COMPONENT(projector, .name = "projector", SCRIM_FIELDS(projector_fields), .check = check_projector,
                    .needs = SCRIM_NAMES("transform"), .implements = SCRIM_ROLES({"role"}),
                    .help = "Shows the screens in front of it, as its lens sees them.");

static const scrim_field calibrating_fields[] = {
    SCRIM_FIELD(calibrating, selected, .optional = true, .max = 1e6, .help = "Which of `points` is marked, from 0."),
    SCRIM_FIELD(calibrating, crosshair, .optional = true, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Where two lines across the whole picture meet."),
    SCRIM_FIELD(calibrating, wireframe, .initial = "true", .help = "Whether the edges of the targets are drawn."),
};

const scrim_component_desc calibrating_desc = SCRIM_COMPONENT(
    calibrating, .name = "calibrating", SCRIM_FIELDS(calibrating_fields),
    .help = "Lays a wireframe and crosshairs over a projector's picture. It is set by transient patches.");
