#include "show/color.h"

static const scrim_field settings_fields[] = {
    SCRIM_FIELD(color_settings, config, .meaning = SCRIM_PATH,
                .help = "An OpenColorIO config. Left out, the built-in one."),
    SCRIM_FIELD(color_settings, space,
                .help = "What colours and ordinary pictures are in. Left out, the config's color_picking role."),
    SCRIM_FIELD(color_settings, working_space,
                .help = "A linear space to blend in, such as Linear. Left out, values are blended as encoded."),
};

const scrim_component_desc color_settings_desc = SCRIM_COMPONENT(
    color_settings, .name = "color", SCRIM_FIELDS(settings_fields), .help = "The show's colour management.");

static const scrim_field input_fields[] = {
    SCRIM_FIELD(color_input, space, .help = "A space of the config. Left out, the show's, with HDR tone-mapped."),
};

const scrim_component_desc color_input_desc =
    SCRIM_COMPONENT(color_input, .name = "color.input", SCRIM_FIELDS(input_fields), .needs = SCRIM_NAMES("layer"),
                    .help = "The colour space of a layer's own picture.");

static const scrim_field output_fields[] = {
    SCRIM_FIELD(color_output, display, .help = "A display of the config. With no view either, the show's space."),
    SCRIM_FIELD(color_output, view, .help = "A view of that display. Left out, its first."),
    SCRIM_FIELD(color_output, lut, .meaning = SCRIM_PATH, .help = "A .cube file that calibrates the device."),
};

const scrim_component_desc color_output_desc =
    SCRIM_COMPONENT(color_output, .name = "color.output", SCRIM_FIELDS(output_fields), .needs = SCRIM_NAMES("output"),
                    .help = "How an output's colours are made right for its device.");

#define HOLDER(type, member, its_name)                                           \
    static const scrim_field type##_fields[] = {ECS_SHARED_FIELD(type, member)}; \
    const scrim_component_desc type##_desc = SCRIM_COMPONENT(type, .name = (its_name), SCRIM_FIELDS(type##_fields))

HOLDER(color_config_held, config, "scrim.color_config");
HOLDER(color_palette, baked, "scrim.palette");
HOLDER(color_converter, baked, "scrim.color_converter");
HOLDER(color_cube, baked, "scrim.cube");
