#include "show/output.h"

static const scrim_field output_fields[] = {
    SCRIM_FIELD(output, screen, .target = "screen", .help = "What it shows."),
    SCRIM_FIELD(output, projector, .target = "projector", .help = "What it shows, in place of `screen`."),
    SCRIM_FIELD(output, resolution, .optional = true, .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Left out, its source's."),
    SCRIM_FIELD(output, enabled, .initial = "true", .live = true, .help = "A disabled output is black."),
    SCRIM_FIELD(output, kind, .choices = SCRIM_NAMES("window", "display", "stream", "virtual"),
                .help = "Where its picture goes. A virtual one is drawn, and seen only through the API."),
};

const scrim_component_desc output_desc =
    SCRIM_COMPONENT(output, .name = "output", SCRIM_FIELDS(output_fields), .implements = SCRIM_ROLES({"role"}),
                    .help = "A picture that leaves Scrim.");
