/* The table of `text`. */
#include "plan/lettering.h"
#include "show/components.h"

#define COLOR .meaning = SCRIM_COLOR, .live = true
#define PIXELS .unit = "pixels", .live = true

static const scrim_field lettering_fields[] = {
    SCRIM_FIELD(lettering, text, .live = true, .help = "Shown as it is, never read as markup."),
    SCRIM_FIELD(lettering, font, .live = true,
                .help = "A family, or several with commas between. Empty is sans-serif."),
    SCRIM_FIELD(lettering, size, .initial = "96", .min = 1, .max = 4096, PIXELS, .help = "The font's em."),
    SCRIM_FIELD(lettering, color, .initial = "[1, 1, 1, 1]", COLOR, .help = "Of the letters."),
    SCRIM_FIELD(lettering, align, .choices = SCRIM_NAMES("center", "left", "right"), .live = true,
                .help = "Where each line lies across the box."),
    SCRIM_FIELD(lettering, valign, .choices = SCRIM_NAMES("middle", "top", "bottom"), .live = true,
                .help = "Where the lines lie down the box."),
    SCRIM_FIELD(lettering, bold, .live = true, .help = "Uses the family's bold."),
    SCRIM_FIELD(lettering, italic, .live = true, .help = "Uses the family's italic."),
    SCRIM_FIELD(lettering, box, .initial = "[1, 1]", .max = 1, .live = true,
                .help = "The width and height that it is set in, as a share of the canvas."),
    SCRIM_FIELD(lettering, wrap, .initial = "true", .live = true, .help = "Breaks lines that are wider than the box."),
    SCRIM_FIELD(lettering, line_spacing, .initial = "1", .min = 0.25, .max = 10, .live = true,
                .help = "1 is the font's own."),
    SCRIM_FIELD(lettering, outline, .max = 256, PIXELS, .help = "How far an outline reaches out from the letters."),
    SCRIM_FIELD(lettering, outline_color, .initial = "[0, 0, 0, 1]", COLOR, .help = "Of the outline."),
    SCRIM_FIELD(lettering, shadow_color, COLOR, .help = "There is no shadow while this is transparent."),
    SCRIM_FIELD(lettering, shadow_offset, .initial = "[4, -4]", .min = -1024, .max = 1024, PIXELS,
                .help = "To the right and up."),
    SCRIM_FIELD(lettering, shadow_blur, .initial = "4", .max = 128, PIXELS, .help = "The Gaussian's sigma."),
};

static const char *check_lettering(const void *value, scrim_status *status)
{
    return lettering_fits(value, status) ? NULL : "text";
}

const scrim_component_desc lettering_desc =
    SCRIM_COMPONENT(lettering, .name = "text", SCRIM_FIELDS(lettering_fields), .implements = SCRIM_ROLES({"source"}),
                    .check = check_lettering, .help = "Writes on a layer.");
