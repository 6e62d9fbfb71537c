/* The `gradient` generator. */
#include <math.h>

#include "base/status.h"
#include "patterns/ramp.h"
#include "show/components.h"

typedef enum gradient_kind { GRADIENT_LINEAR, GRADIENT_RADIAL } gradient_kind;

typedef struct gradient {
    scrim_list stops;
    gradient_kind kind;
    float from[4], to[4], angle, center[2], length;
} gradient;

/* In pixels. A linear one's place is the offset from the centre times `along`; a radial one's, its length over
 * `radius`.
 */
typedef struct course {
    float center[2], along[2], radius;
} course;

static course course_of(const gradient *given, double width, double height)
{
    double angle = fmod(given->angle, 360) * M_PI / 180, cosine = cos(angle), sine = sin(angle);
    double length = (fabs(cosine) * width + fabs(sine) * height) * given->length;
    return (course){{(1 + given->center[0]) * width / 2, (1 - given->center[1]) * height / 2},
                    {cosine / length, -sine / length},
                    hypot(width, height) / 2 * given->length};
}

static void find_places(const course *way, gradient_kind kind, int x, int y, float places[restrict RAMP_STRIP])
{
    float right = x + 0.5f - way->center[0], down = y + 0.5f - way->center[1];
    if (kind == GRADIENT_LINEAR) {
        for (int i = 0; i < RAMP_STRIP; i++)
            places[i] = 0.5f + down * way->along[1] + (right + i) * way->along[0];
    } else {
        for (int i = 0; i < RAMP_STRIP; i++)
            places[i] = sqrtf((right + i) * (right + i) + down * down) * (1 / way->radius);
    }
}

static void draw_gradient(const scrim_generator_call *now, const scrim_image *image)
{
    const gradient *given = now->values;
    ramp colors;
    ramp_make(&colors, given->from, given->stops, given->to);
    course way = course_of(given, image->width, image->height);
    float places[RAMP_STRIP];
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x += RAMP_STRIP) {
            find_places(&way, given->kind, x, y, places);
            ramp_paint(&colors, places, image, x, y);
        }
    }
}

static bool is_opaque(const scrim_generator_call *now)
{
    const gradient *given = now->values;
    for (size_t i = 0; i < given->stops.count; i++)
        if (((const ramp_stop *)given->stops.items)[i].color[3] < 1)
            return false;
    return given->from[3] == 1 && given->to[3] == 1;
}

static const char *check_gradient(const void *value, scrim_status *status)
{
    const gradient *given = value;
    const ramp_stop *stops = given->stops.items;
    for (size_t i = 1; i < given->stops.count; i++) {
        if (stops[i].at < stops[i - 1].at) {
            status_set(status, "must be in rising order of `at`, but %g follows %g", stops[i].at, stops[i - 1].at);
            return "stops";
        }
    }
    return NULL;
}

static const scrim_field stop_fields[] = {
    SCRIM_FIELD(ramp_stop, at, .initial = "0.5", .max = 1, .help = "From 0 at the start to 1 at the end."),
    SCRIM_FIELD(ramp_stop, color, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .help = "The colour there."),
};

static const scrim_field gradient_fields[] = {
    SCRIM_FIELD(gradient, kind, .choices = SCRIM_NAMES("linear", "radial"), .live = true,
                .help = "Along a line, or out from the centre."),
    SCRIM_FIELD(gradient, from, .meaning = SCRIM_COLOR, .initial = "[0, 0, 0, 1]", .live = true,
                .help = "The colour at the start."),
    SCRIM_FIELD(gradient, to, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .live = true,
                .help = "The colour at the end."),
    SCRIM_FIELD(gradient, stops, SCRIM_ITEMS(ramp_stop, SCRIM_FIELDS(stop_fields)), .help = "The colours between."),
    SCRIM_FIELD(gradient, angle, .unit = "degrees", .live = true,
                .help = "A linear one runs right at 0, and up at 90."),
    SCRIM_FIELD(gradient, center, .min = -100, .max = 100, .live = true,
                .help = "A linear one's middle, or a radial one's start, on the canvas from -1 to 1."),
    SCRIM_FIELD(gradient, length, .initial = "1", .min = 0.001, .max = 100, .live = true,
                .help = "At 1 it just reaches the canvas's corners."),
};

static const scrim_generator gradient_generator = {sizeof gradient_generator, .draw = draw_gradient, .still = true,
                                                   .is_opaque = is_opaque};

const scrim_component_desc gradient_desc = SCRIM_COMPONENT(
    gradient, .name = "gradient", SCRIM_FIELDS(gradient_fields), .check = check_gradient,
    .implements = SCRIM_ROLES({"generator", &gradient_generator}), .help = "Fills a layer with a run of colours.");
