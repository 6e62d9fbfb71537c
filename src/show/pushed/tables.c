/* The tables of `image` and `picture`. */
#include "show/pushed.h"

static const scrim_field image_fields[] = {
    SCRIM_FIELD(host_image, file, .meaning = SCRIM_PATH, .help = "A PNG file, shown until pixels are streamed."),
};

const scrim_component_desc host_image_desc =
    SCRIM_COMPONENT(host_image, .name = "image", SCRIM_FIELDS(image_fields),
                    .help = "Holds pixels that another program pushes, for any `picture` layers.");

static const scrim_field layer_fields[] = {
    SCRIM_FIELD(image_layer, image, .target = "image", .help = "What it shows; null is the entity's own image."),
    SCRIM_FIELD(image_layer, fit, .choices = SCRIM_NAMES("contain", "cover", "stretch", "pixel"), .live = true,
                .help = "How the picture is placed in the layer's box."),
    SCRIM_FIELD(image_layer, alpha, .choices = SCRIM_NAMES("straight", "premultiplied", "ignore"), .live = true,
                .help = "How the image's transparency is read."),
};

const scrim_component_desc image_layer_desc =
    SCRIM_COMPONENT(image_layer, .name = "picture", SCRIM_FIELDS(layer_fields), .implements = SCRIM_ROLES({"source"}),
                    .help = "Shows the newest pixels of an `image`.");

static const scrim_field still_fields[] = {ECS_SHARED_FIELD(image_still, pixels)};

const scrim_component_desc image_still_desc =
    SCRIM_COMPONENT(image_still, .name = "scrim.still", SCRIM_FIELDS(still_fields));

static const scrim_field feed_fields[] = {ECS_SHARED_FIELD(image_pushed, feed)};

const scrim_component_desc image_pushed_desc =
    SCRIM_COMPONENT(image_pushed, .name = "scrim.pushed_pixels", SCRIM_FIELDS(feed_fields));

static const scrim_field mesh_fields[] = {ECS_SHARED_FIELD(model_pushed, mesh), ECS_SHARED_FIELD(model_pushed, author)};

const scrim_component_desc model_pushed_desc =
    SCRIM_COMPONENT(model_pushed, .name = "scrim.pushed_mesh", SCRIM_FIELDS(mesh_fields));
