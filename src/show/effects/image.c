#include "show/effects/image.h"

#include "color/steps.h"
#include "effects/parts.h"
#include "picture/layer_draw.h"
#include "picture/placement.h"

static const scrim_field fx_image_fields[] = {
    SCRIM_FIELD(fx_image, media, .meaning = SCRIM_PATH, .help = "A still, a video, or a sequence like f%04d.png."),
    SCRIM_FIELD(fx_image, fit, .choices = SCRIM_NAMES("contain", "cover", "stretch", "pixel"), .initial = "stretch",
                .live = true, .help = "How it is placed over the layer's own picture."),
    SCRIM_FIELD(fx_image, end, .choices = SCRIM_NAMES("hold", "loop", "pingpong"), .initial = "loop",
                .help = "What follows a video's last frame."),
    SCRIM_FIELD(fx_image, offset, .min = -SHOW_LAST_FRAME, .max = SHOW_LAST_FRAME, .unit = "frames",
                .help = "How long a video has already played when the layer starts."),
};

static const scrim_field image_asset_fields[] = {ECS_SHARED_FIELD(image_asset, facts)};

const scrim_component_desc image_asset_desc =
    SCRIM_COMPONENT(image_asset, .name = "scrim.image_asset", SCRIM_FIELDS(image_asset_fields));

bool image_time_of(const scrim_world *world, scrim_entity node, rational fps, clip_time *time)
{
    const fx_image *own = GET(world, node, fx_image);
    const image_asset *known = GET(world, node, image_asset);
    return own && known && known->facts->kind != ASSET_SOUND &&
           clip_time_for(&(clip){.out = -1, .end = own->end, .speed = 1, .offset = own->offset}, known->facts, fps,
                         time);
}

static const char *no_input(const scrim_world *world, scrim_component component, size_t index)
{
    (void)world, (void)component, (void)index;
    return NULL;
}

static bool place_image(const effect_call *call, plan_draw *draw)
{
    const fx_image *own = call->values;
    clip_time time;
    if (!image_time_of(call->run, call->entity, call->fps, &time))
        return false;
    const asset *file = time.source;
    const picture_shape shape = shape_of_asset(file, own->fit);
    const canvas_view whole = canvas_view_whole(call->size, call->size);
    if (!place_picture(&shape, &(transform){.scale = {1, 1, 1}}, &whole, draw))
        return false;
    draw->index = composition_order_frame(call->composed, file, clip_time_frame(&time, call->ticks));
    if (file->tone_map)
        color_convert_draw(call->plan, &(color_steps){{file->tone_map}, 1}, call->key,
                           (int[]){file->width, file->height}, draw);
    return true;
}

static uint32_t add_image(const effect_call *call)
{
    plan_draw draw = {SOURCE_TEXTURE, .opacity = 1};
    const bool placed = place_image(call, &draw);
    const uint32_t pass = plan_add_pass(call->plan, PASS_COMPOSITE, call->key, call->size);
    if (placed)
        ARRAY_PUSH(call->plan->draws, draw);
    call->plan->passes.items[pass].draw_count = placed;
    return pass;
}

EFFECT(fx_image, "fx.image", "A file's picture, to mask, displace or mix with. It has no input.", add_image, no_input);
