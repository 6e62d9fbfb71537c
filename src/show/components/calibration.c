#include "show/calibration.h"

static const scrim_field calibration_fields[] = {
    SCRIM_FIELD(calibration, lock,
                SCRIM_ITEMS(int32_t, .choices = SCRIM_NAMES("position", "rotation", "throw", "shift", "distortion")),
                .help = "What is known already, and is left as it is."),
};

const scrim_component_desc calibration_desc =
    SCRIM_COMPONENT(calibration, .name = "calibration", SCRIM_FIELDS(calibration_fields),
                    .needs = SCRIM_NAMES("projector"), .help = "How a projector is solved from its points.");
