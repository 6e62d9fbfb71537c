/* The tables of what is seen. */
#include "show/components.h"

#include "base/status.h"

#define RESOLUTION .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels"

const scrim_component_desc source_desc = {.size = sizeof source_desc,
                                          .name = "source",
                                          .is_interface = true,
                                          .exclusive = true,
                                          .needs = SCRIM_NAMES("layer", "transform", "blend", "route"),
                                          .help = "What gives a layer its picture."};

static const scrim_field clip_fields[] = {
    SCRIM_FIELD(clip, media, .meaning = SCRIM_PATH, .help = "A video, a still, a sound, or a sequence like f%04d.png."),
    SCRIM_FIELD(clip, in, .max = SHOW_LAST_FRAME, .unit = "source frames", .help = "The first frame shown."),
    SCRIM_FIELD(clip, out, .optional = true, .max = SHOW_LAST_FRAME, .unit = "source frames",
                .help = "The last frame shown. Left out, the file's last."),
    SCRIM_FIELD(clip, end, .choices = SCRIM_NAMES("hold", "loop", "pingpong"), .help = "What follows `out`."),
    SCRIM_FIELD(clip, speed, .initial = "1", .max = 1000, .help = "2 is twice as fast, and 0 stands still."),
    SCRIM_FIELD(clip, offset, .min = -SHOW_LAST_FRAME, .max = SHOW_LAST_FRAME, .unit = "frames",
                .help = "How long it has already played when its layer starts."),
    SCRIM_FIELD(clip, fit, .choices = SCRIM_NAMES("contain", "cover", "stretch", "pixel"), .live = true,
                .help = "How the picture is placed in the layer's box."),
    SCRIM_FIELD(clip, alpha, .choices = SCRIM_NAMES("straight", "premultiplied", "ignore"), .live = true,
                .help = "How the file's transparency is read."),
};

static const char *check_clip(const void *value, scrim_status *status)
{
    const clip *given = value;
    if (given->out < 0 || given->out >= given->in)
        return NULL;
    status_set(status, "must be at least `in`, which is %lld, not %lld", (long long)given->in, (long long)given->out);
    return "out";
}

const scrim_component_desc clip_desc =
    SCRIM_COMPONENT(clip, .name = "clip", SCRIM_FIELDS(clip_fields), .implements = SCRIM_ROLES({"source"}),
                    .needs = SCRIM_NAMES("sound"), .check = check_clip, .help = "Plays a media file.");

static const scrim_field clip_asset_fields[] = {ECS_SHARED_FIELD(clip_asset, facts)};

const scrim_component_desc clip_asset_desc =
    SCRIM_COMPONENT(clip_asset, .name = "scrim.asset", SCRIM_FIELDS(clip_asset_fields));

static const scrim_field solid_fields[] = {
    SCRIM_FIELD(solid, color, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .live = true, .help = "Its colour."),
};

const scrim_component_desc solid_desc =
    SCRIM_COMPONENT(solid, .name = "solid", SCRIM_FIELDS(solid_fields), .implements = SCRIM_ROLES({"source"}),
                    .help = "Fills a layer with one colour.");

static const scrim_field transform_fields[] = {
    SCRIM_FIELD(transform, position, .flat = true, .live = true,
                .help = "Of its centre. A layer's canvas runs from -1 to 1, with y up."),
    SCRIM_FIELD(transform, rotation, .live = true, .unit = "degrees", .help = "A layer turns counter-clockwise by z."),
    SCRIM_FIELD(transform, scale, .initial = "[1, 1, 1]", .flat = true, .live = true,
                .help = "At 1 a layer's box is the whole canvas. Below 0 mirrors it."),
    SCRIM_FIELD(transform, parent, .target = "transform", .acyclic = true,
                .help = "On the stage, what it is fixed to and moves with. A layer cannot have one."),
};

const scrim_component_desc transform_desc =
    SCRIM_COMPONENT(transform, .name = "transform", SCRIM_FIELDS(transform_fields), .help = "Where it is.");

static const char *const blend_mode_names[BLEND_MODE_COUNT + 1] = {
    "normal",      "add",        "multiply", "screen",  "overlay",    "soft_light", "hard_light",
    "color_dodge", "color_burn", "darken",   "lighten", "difference", "exclusion"};

static const scrim_field blend_fields[] = {
    SCRIM_FIELD(blend, opacity, .initial = "1", .max = 1, .live = true, .help = "0 is invisible, 1 is solid."),
    SCRIM_FIELD(blend, mode, .choices = blend_mode_names, .live = true, .help = "How it mixes with what lies below."),
    SCRIM_FIELD(blend, z, .live = true, .help = "Draws above every layer with a lower value, whatever its track."),
};

const scrim_component_desc blend_desc =
    SCRIM_COMPONENT(blend, .name = "blend", SCRIM_FIELDS(blend_fields), .help = "How a layer joins the picture.");

static const scrim_field route_fields[] = {
    SCRIM_FIELD(route, to, .target = "canvas", .help = "A screen or a routing; null is every visible screen."),
};

const scrim_component_desc route_desc =
    SCRIM_COMPONENT(route, .name = "route", SCRIM_FIELDS(route_fields), .help = "Where a layer is drawn.");

static const scrim_field screen_fields[] = {
    SCRIM_FIELD(screen, resolution, .initial = "[1920, 1080]", RESOLUTION, .help = "Width and height."),
    SCRIM_FIELD(screen, background, .meaning = SCRIM_COLOR, .initial = "[0, 0, 0, 1]", .live = true,
                .help = "What lies under every layer."),
    SCRIM_FIELD(screen, visible, .initial = "true", .live = true, .help = "The outputs of a hidden screen are black."),
    SCRIM_FIELD(screen, kind, .choices = SCRIM_NAMES("projection", "led"), .help = "What it is made of."),
    SCRIM_FIELD(screen, size, .initial = "[4, 2.25]", .min = 0.001, .max = 100000, .unit = "metres",
                .help = "Width and height on the stage, if it has no model."),
    SCRIM_FIELD(screen, model, .target = "model", .help = "Its shape; null is the entity's own model, or a rectangle."),
};

const scrim_component_desc screen_desc =
    SCRIM_COMPONENT(screen, .name = "screen", SCRIM_FIELDS(screen_fields), .needs = SCRIM_NAMES("transform"),
                    .implements = SCRIM_ROLES({"role"}, {"canvas"}), .help = "A surface that layers are drawn on.");
