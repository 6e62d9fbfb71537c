#include "show/steering.h"

const char *const handle_tool_names[] = {"move", "rotate", "scale", "none", NULL};
const char *const handle_axes_names[] = {"none", "x", "y", "xy", "z", "xz", "yz", "all", NULL};

static const scrim_field orbit_fields[] = {
    SCRIM_FIELD(orbit, distance, .initial = "10", .min = 0.001, .max = 1e6, .unit = "metres",
                .help = "To the point ahead that the camera turns around."),
};

const scrim_component_desc orbit_desc =
    SCRIM_COMPONENT(orbit, .name = "orbit", SCRIM_FIELDS(orbit_fields), .needs = SCRIM_NAMES("camera"),
                    .help = "What a camera is looking at.");

static const scrim_field selection_fields[] = {
    SCRIM_FIELD(selection, entities, SCRIM_ITEMS(scrim_entity), .help = "What is selected."),
    SCRIM_FIELD(selection, tool, .choices = handle_tool_names, .help = "What its handles do."),
    SCRIM_FIELD(selection, local, .help = "Whether they follow the first entity's axes, as they always do to scale."),
    SCRIM_FIELD(selection, active, .choices = handle_axes_names, .help = "The handle that is lit."),
};

const scrim_component_desc selection_desc =
    SCRIM_COMPONENT(selection, .name = "selection", SCRIM_FIELDS(selection_fields), .needs = SCRIM_NAMES("camera"),
                    .help = "Marks entities in a camera's view, and puts handles on them.");
