#include "show/output.h"

static const scrim_field output_fields[] = {
    SCRIM_FIELD(output, screen, .target = "screen", .help = "What it shows."),
    SCRIM_FIELD(output, projector, .target = "projector", .help = "What it shows, in place of `screen`."),
    SCRIM_FIELD(output, resolution, .optional = true, .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Left out, its source's."),
    SCRIM_FIELD(output, enabled, .initial = "true", .live = true, .help = "A disabled output is black."),
    SCRIM_FIELD(output, kind, .choices = SCRIM_NAMES("window", "display", "stream", "virtual"),
                .help = "Where its picture goes. A virtual one is drawn, and seen only through the API."),
    SCRIM_FIELD(output, display,
                .help = "The connector or monitor that the kind `display` fills; empty is the main one."),
    SCRIM_FIELD(output, brightness, .initial = "1", .max = 1, .live = true, .help = "Multiplies every colour."),
    SCRIM_FIELD(output, gamma, .initial = "1", .min = 0.1, .max = 10, .live = true,
                .help = "Above 1 lightens the middle tones, and below 1 darkens them."),
    SCRIM_FIELD(output, blackout, .live = true, .help = "Makes it black at once, frozen or not."),
    SCRIM_FIELD(output, freeze, .live = true, .help = "Holds the picture that was showing, while the show runs on."),
};

const scrim_component_desc output_desc =
    SCRIM_COMPONENT(output, .name = "output", SCRIM_FIELDS(output_fields), .implements = SCRIM_ROLES({"role"}),
                    .help = "A picture that leaves Scrim.");
