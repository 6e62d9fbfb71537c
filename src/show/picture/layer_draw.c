#include "picture/layer_draw.h"

#include <string.h>

#include "base/shared.h"
#include "generators/generated.h"
#include "lettering/orders.h"
#include "picture/placement.h"
#include "show/clip_time.h"

/* What a layer's source has to show. */
typedef struct source_picture {
    picture_shape shape;
    const asset *file;
    int64_t frame;
    const picture *drawn; /* in place of a file's frame */
} source_picture;

static bool read_solid(const scrim_world *run, const scene_layer *shown, source_picture *source, plan_draw *draw)
{
    solid fill;
    if (!LIVE_READ(run, shown->entity, solid, shown->keys, &fill))
        return false;
    source->shape = (picture_shape){1, 1, .fit = FIT_STRETCH};
    draw->source = SOURCE_COLOR;
    memcpy(draw->color, fill.color, sizeof draw->color);
    return fill.color[3] > 0;
}

static bool read_clip(const scrim_world *run, rational fps, const scene_layer *shown, source_picture *source,
                      plan_draw *draw)
{
    clip played;
    clip_time time;
    if (!LIVE_READ(run, shown->entity, clip, shown->keys, &played) || !clip_time_of(run, shown->entity, fps, &time) ||
        time.source->kind == ASSET_SOUND)
        return false;
    *source =
        (source_picture){shape_of_asset(time.source, played.fit), time.source, clip_time_frame(&time, shown->ticks)};
    draw->source = SOURCE_TEXTURE;
    draw->alpha = played.alpha;
    return true;
}

static bool read_generator(const scrim_world *run, const scene_layer *shown, const int canvas[2],
                           source_picture *source, plan_draw *draw)
{
    const picture *drawn = generator_picture(run, shown, canvas);
    if (!drawn)
        return false;
    *source = (source_picture){{drawn->width, drawn->height, .fit = FIT_CONTAIN}, .drawn = drawn};
    draw->source = SOURCE_TEXTURE;
    return true;
}

static uint32_t order_texture(composition *self, const source_picture *source)
{
    uint32_t texture = (uint32_t)self->plan.textures.count;
    ARRAY_PUSH(self->plan.textures, shared_retain(source->drawn));
    if (source->file)
        ARRAY_PUSH(self->orders, (texture_order){texture, source->file, source->frame});
    return texture;
}

static void add_picture(composition *self, const scrim_world *run, rational fps, const scene_layer *shown,
                        const canvas_view *canvas, const transform *pose, plan_draw draw)
{
    source_picture source = {0};
    if (!(read_solid(run, shown, &source, &draw) || read_clip(run, fps, shown, &source, &draw) ||
          read_generator(run, shown, canvas->size, &source, &draw)) ||
        !place_picture(&source.shape, pose, canvas, &draw))
        return;
    if (draw.source == SOURCE_TEXTURE)
        draw.index = order_texture(self, &source);
    ARRAY_PUSH(self->plan.draws, draw);
}

void layer_add_draw(composition *self, const scrim_world *run, rational fps, const scene_layer *shown,
                    const canvas_view *canvas)
{
    blend mixing;
    transform pose;
    if (!LIVE_READ(run, shown->entity, blend, shown->keys, &mixing) || mixing.opacity <= 0 ||
        !LIVE_READ(run, shown->entity, transform, shown->keys, &pose))
        return;
    plan_draw draw = {.opacity = mixing.opacity, .mode = mixing.mode};
    add_picture(self, run, fps, shown, canvas, &pose, draw);
    lettering_add_draw(self, run, shown, canvas, &pose, draw);
}
