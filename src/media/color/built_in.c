/* The numbers are all OpenColorIO's own: this only names them. */
#include "color/config.h"

#define BUILT_IN(style) "!<BuiltinTransform> {style: \"" style "\"}"
#define INVERSE(style) "!<BuiltinTransform> {style: \"" style "\", direction: inverse}"
#define GROUP(children) "!<GroupTransform> {children: [" children "]}"
#define FROM_XYZ(display) BUILT_IN("DISPLAY - CIE-XYZ-D65_to_" display)

#define DISPLAY(name) "  " name ": [!<Views> [Standard, ACES, Raw]]\n"
#define SPACE(name, rest) "  - !<ColorSpace> {name: " name ", " rest "}\n"
#define SIGNAL(name, from_xyz) SPACE(name, "from_display_reference: " from_xyz)
#define SCENE(name, style) SPACE(name, "to_scene_reference: " BUILT_IN(style "_to_ACES2065-1"))

// clang-format off
const char color_built_in_config[] =
    "ocio_profile_version: 2.1\n"
    "roles: {default: sRGB, color_picking: sRGB, scene_linear: Linear, data: Raw}\n"
    "shared_views:\n"
    "  - !<View> {name: Standard, view_transform: Standard, display_colorspace: <USE_DISPLAY_NAME>}\n"
    "  - !<View> {name: ACES, view_transform: ACES, display_colorspace: <USE_DISPLAY_NAME>}\n"
    "  - !<View> {name: Raw, colorspace: Raw}\n"
    "displays:\n"
    DISPLAY("sRGB") DISPLAY("Rec.709") DISPLAY("Gamma 2.2") DISPLAY("Display P3") DISPLAY("DCI-P3") DISPLAY("Rec.2020")
    "view_transforms:\n"
    "  - !<ViewTransform> {name: Standard, from_scene_reference: "
            BUILT_IN("UTILITY - ACES-AP0_to_CIE-XYZ-D65_BFD") "}\n"
    "  - !<ViewTransform> {name: ACES, from_scene_reference: "
            BUILT_IN("ACES-OUTPUT - ACES2065-1_to_CIE-XYZ-D65 - SDR-VIDEO_1.0") "}\n"
    "display_colorspaces:\n"
    SIGNAL("sRGB", FROM_XYZ("sRGB"))
    SIGNAL("Rec.709", FROM_XYZ("REC.1886-REC.709"))
    SIGNAL("Gamma 2.2", FROM_XYZ("G2.2-REC.709"))
    SIGNAL("Display P3", GROUP(FROM_XYZ("G2.6-P3-D65") ", !<ExponentTransform> {value: 2.6}, "
                               "!<ExponentWithLinearTransform> {gamma: 2.4, offset: 0.055, direction: inverse}"))
    SIGNAL("DCI-P3", FROM_XYZ("G2.6-P3-DCI-BFD"))
    SIGNAL("Rec.2020", FROM_XYZ("REC.1886-REC.2020"))
    SIGNAL("Rec.2100 PQ", FROM_XYZ("REC.2100-PQ"))
    SIGNAL("Rec.2100 HLG", FROM_XYZ("REC.2100-HLG-1000nit"))
    "colorspaces:\n"
    SPACE("Linear", "from_scene_reference: "
          GROUP(INVERSE("ACEScg_to_ACES2065-1") ", " BUILT_IN("UTILITY - ACES-AP1_to_LINEAR-REC709_BFD")))
    SCENE("ACEScg", "ACEScg")
    SPACE("ACES2065-1", "isdata: false")
    SCENE("ACEScct", "ACEScct")
    SCENE("ARRI LogC3", "ARRI_ALEXA-LOGC-EI800-AWG")
    SCENE("Canon Log 2", "CANON_CLOG2-CGAMUT")
    SCENE("Canon Log 3", "CANON_CLOG3-CGAMUT")
    SCENE("Panasonic V-Log", "PANASONIC_VLOG-VGAMUT")
    SCENE("RED Log3G10", "RED_LOG3G10-RWG")
    SCENE("Sony S-Log3", "SONY_SLOG3-SGAMUT3")
    SCENE("Sony S-Log3.Cine", "SONY_SLOG3-SGAMUT3.CINE")
    SPACE("Raw", "isdata: true");
// clang-format on
