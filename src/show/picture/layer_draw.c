#include "picture/layer_draw.h"

#include <string.h>

#include "base/shared.h"
#include "color/steps.h"
#include "generators/generated.h"
#include "lettering/orders.h"
#include "patterns/grid.h"
#include "picture/placement.h"
#include "show/clip_time.h"
#include "show/effects/chain.h"
#include "show/pushed.h"
#include "streams/input_picture.h"

/* What a layer's source has to show. */
typedef struct source_picture {
    picture_shape shape;
    const asset *file;
    int64_t frame;
    const picture *drawn; /* in place of a file's frame */
    bool opaque;
    bool lettered; /* it is a text, which is ordered apart */
} source_picture;

static bool read_solid(const scrim_world *run, const scene_layer *shown, const int canvas[2], source_picture *source,
                       plan_draw *draw)
{
    solid fill;
    if (!LIVE_READ(run, shown->entity, solid, shown->keys, &fill))
        return false;
    *source = (source_picture){shape_of_canvas(canvas), .opaque = fill.color[3] >= 1};
    draw->source = SOURCE_COLOR;
    memcpy(draw->color, fill.color, sizeof draw->color);
    return true;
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
    source->opaque = time.source->opaque || played.alpha == ALPHA_IGNORE;
    return true;
}

static bool read_generator(const scrim_world *run, const scene_layer *shown, const int canvas[2],
                           source_picture *source, plan_draw *draw)
{
    const picture *drawn = generator_picture(run, shown, canvas);
    if (!drawn)
        return false;
    *source =
        (source_picture){{drawn->width, drawn->height, .fit = FIT_CONTAIN}, .drawn = drawn, .opaque = drawn->opaque};
    draw->source = SOURCE_TEXTURE;
    return true;
}

static bool read_pass_source(const scrim_world *run, const scene_layer *shown, const int canvas[2],
                             source_picture *source, plan_draw *draw)
{
    if (!ecs_implementer(run, shown->entity, COMPONENT(pass_source), (scrim_component){0}).id)
        return false;
    *source = (source_picture){shape_of_canvas(canvas)};
    draw->source = SOURCE_PASS;
    return true;
}

static bool read_input(const composition *self, const scrim_world *run, const scene_layer *shown,
                       source_picture *source, plan_draw *draw)
{
    source->drawn = input_picture(&self->inputs, run, shown, &source->shape);
    if (!source->drawn)
        return false;
    source->opaque = source->drawn->opaque;
    draw->source = SOURCE_TEXTURE;
    return true;
}

static bool read_image(const scrim_world *run, const scene_layer *shown, source_picture *source, plan_draw *draw)
{
    image_layer given;
    if (!LIVE_READ(run, shown->entity, image_layer, shown->keys, &given))
        return false;
    const picture *drawn = image_showing(run, given.image.bits ? given.image : shown->entity);
    if (!drawn)
        return false;
    *source = (source_picture){{drawn->width, drawn->height, .fit = given.fit},
                               .drawn = drawn,
                               .opaque = drawn->opaque || given.alpha == ALPHA_IGNORE};
    draw->source = SOURCE_TEXTURE;
    draw->alpha = given.alpha;
    return true;
}

uint32_t composition_order_frame(composition *self, const asset *file, int64_t frame)
{
    ARRAY_PUSH(self->orders, (texture_order){(uint32_t)self->plan.textures.count, file, frame});
    ARRAY_PUSH(self->plan.textures, NULL);
    return ARRAY_LAST(self->orders).texture;
}

static uint32_t order_texture(composition *self, const source_picture *source)
{
    if (source->file)
        return composition_order_frame(self, source->file, source->frame);
    ARRAY_PUSH(self->plan.textures, shared_retain(source->drawn));
    return (uint32_t)self->plan.textures.count - 1;
}

/* A layer on its way to a screen. */
typedef struct placing {
    composition *self;
    const scrim_world *run;
    rational fps;
    placed_layer placed;
    source_picture source;
    color_steps own_color; /* that its own picture goes through before anything else */
} placing;

static const transform unmoved = {.scale = {1, 1, 1}};

static bool read_source(placing *work)
{
    const scrim_world *run = work->run;
    const scene_layer *shown = work->placed.shown;
    source_picture *source = &work->source;
    plan_draw *draw = &work->placed.draw;
    const int *canvas = work->placed.canvas.size;
    return read_solid(run, shown, canvas, source, draw) || read_clip(run, work->fps, shown, source, draw) ||
           read_generator(run, shown, canvas, source, draw) || read_input(work->self, run, shown, source, draw) ||
           read_image(run, shown, source, draw) || read_pass_source(run, shown, canvas, source, draw);
}

/* Aims a draw at the source's texture, or at a pass that has it in other colours. True if that pass is just what a
 * job's own picture is to be. */
static bool aim_at_texture(const placing *work, const effect_call *base, plan_draw *draw)
{
    const source_picture *source = &work->source;
    draw->index = order_texture(work->self, source);
    if (!work->own_color.count)
        return false;
    const int size[2] = {source->file ? source->file->width : source->drawn->width,
                         source->file ? source->file->height : source->drawn->height};
    color_convert_draw(base->plan, &work->own_color, plan_key(base->key, 0), size, draw);
    return !source->shape.orientation.mirrored && !source->shape.orientation.quarter_turns &&
           size[0] == base->size[0] && size[1] == base->size[1];
}

static chain_picture in_own_color(const chain_job *job, chain_picture made)
{
    const color_steps *steps = &((const placing *)job->context)->own_color;
    if (made.pass != EFFECT_NO_PASS)
        made.pass = color_convert_pass(job->base.plan, steps, plan_key(job->base.key, 0), made.pass);
    made.light = steps->light;
    return made;
}

/* Draws the source so that it fills a pass, upright. */
static chain_picture add_own_picture(const chain_job *job)
{
    const placing *work = job->context;
    const int *size = job->base.size;
    plan_draw draw = work->placed.draw;
    if (draw.source == SOURCE_PASS)
        return in_own_color(job, pass_source_add_passes(job));
    const bool textured = draw.source == SOURCE_TEXTURE;
    if (textured && aim_at_texture(work, &job->base, &draw))
        return (chain_picture){draw.index, work->source.opaque, work->own_color.light};
    draw.opacity = 1;
    draw.mode = BLEND_NORMAL;

    frame_plan *plan = job->base.plan;
    const uint32_t pass = plan_add_pass(plan, PASS_COMPOSITE, job->base.key, size);
    picture_shape shape = work->source.shape;
    shape.fit = FIT_STRETCH;
    const canvas_view whole = canvas_view_whole(work->source.lettered ? work->placed.canvas.size : size, size);
    if (work->source.lettered) {
        lettering_add_draw(work->self, work->run, work->placed.shown, &whole, &unmoved, draw);
    } else if (place_picture(&shape, &unmoved, &whole, &draw)) {
        ARRAY_PUSH(plan->draws, draw);
    }
    plan->passes.items[pass].draw_count = (uint32_t)plan->draws.count - plan->passes.items[pass].first_draw;
    const chain_picture made = {pass, work->source.opaque, work->own_color.light};
    return textured ? made : in_own_color(job, made);
}

/* The layer's picture after its effects, or EFFECT_NO_PASS if its source can be drawn as it is. */
static chain_picture add_passes(placing *work)
{
    const scene_layer *shown = work->placed.shown;
    work->own_color = color_steps_of_layer(work->run, shown->entity, work->source.file);
    color_steps for_blending = work->own_color;
    color_steps_reach(&for_blending, work->run, true);
    const plan_source kind = work->placed.draw.source;
    const bool made_of_passes = kind == SOURCE_PASS || (kind == SOURCE_TEXTURE && for_blending.count);
    if (!made_of_passes && !GET(work->run, shown->entity, chain))
        return (chain_picture){EFFECT_NO_PASS};
    layer_work *kept = layer_work_of(work->self);
    chain_job job = {{work->self, &work->self->plan, work->run, shown->entity, .ticks = shown->ticks, .fps = work->fps},
                     shown->keys,
                     &kept->scratch,
                     add_own_picture,
                     work};
    shape_pixels(&work->source.shape, job.base.size);
    layer_take *take = layer_take_for(kept, shown, job.base.size);
    if (take->made)
        return take->result;
    job.base.key = take->key;
    take->made = true;
    take->result = chain_add_passes(&job);
    if (take->result.pass != EFFECT_NO_PASS) {
        take->result.pass =
            color_convert_between(job.base.plan, work->run, take->key, take->result.pass, take->result.light, true);
    } else if (made_of_passes) {
        work->own_color = for_blending;
        take->result = add_own_picture(&job);
    }
    return take->result;
}

/* Aims the draw at a pass that has the source's picture, upright. */
static bool place_pass(placing *work, uint32_t pass)
{
    placed_layer *placed = &work->placed;
    picture_shape shape = work->source.shape;
    shape.orientation = (asset_orientation){0};
    placed->draw = (plan_draw){SOURCE_PASS, pass, .opacity = placed->draw.opacity, .mode = placed->draw.mode};
    if (!work->source.lettered)
        return place_picture(&shape, &placed->pose, &placed->canvas, &placed->draw);
    placed->has_letter = false;
    if (!lettering_place_canvas(work->run, placed->shown, &placed->canvas, &placed->pose, &placed->draw))
        return false;
    placed->draw.to_source =
        affine_then(placed->draw.to_source, (affine){.xx = 1 / shape.width, .yy = 1 / shape.height});
    return true;
}

static bool shape_is_seen(placed_layer *placed, const picture_shape *shape, const cover_list *covers)
{
    return place_picture(shape, &placed->pose, &placed->canvas, &placed->draw) &&
           !covers_hide_draw(covers, &placed->draw);
}

/* Completes the layer's draw, or returns false if it needs none. */
static bool place_source(placing *work, cover_list *covers)
{
    placed_layer *placed = &work->placed;
    source_picture *source = &work->source;
    *source = (source_picture){shape_of_canvas(placed->canvas.size),
                               .lettered = GET(work->run, placed->shown->entity, lettering) != NULL};
    /* The box is tried first, as reading a generator has it draw. A text may reach beyond its box. */
    if (!source->lettered && !(shape_is_seen(placed, &source->shape, covers) && read_source(work) &&
                               shape_is_seen(placed, &source->shape, covers)))
        return false;

    chain_picture made = add_passes(work);
    if (made.pass != EFFECT_NO_PASS) {
        if (!place_pass(work, made.pass))
            return false;
    } else if (placed->draw.source == SOURCE_TEXTURE) {
        placed->draw.index = order_texture(work->self, source);
    } else if (placed->draw.source == SOURCE_PASS || placed->draw.color[3] <= 0) {
        return false;
    } else {
        color_steps_reach(&work->own_color, work->run, true);
        color_steps_apply(&work->own_color, placed->draw.color);
    }
    placed->hides = (made.pass == EFFECT_NO_PASS ? source->opaque : made.opaque) && placed->draw.opacity >= 1 &&
                    placed->draw.mode == BLEND_NORMAL &&
                    (!source->file || layer_work_count_on(work->self->layers, source->file));
    if (placed->hides)
        covers_add(covers, &placed->draw);
    return true;
}

void layer_place(composition *self, const scrim_world *run, rational fps, const scene_layer *shown,
                 const canvas_view *canvas, cover_list *covers)
{
    layer_work *kept = layer_work_of(self);
    placing work = {self, run, fps, {shown, *canvas}};
    blend mixing;
    if (covers_hide_area(covers, canvas->scissor) || !LIVE_READ(run, shown->entity, blend, shown->keys, &mixing) ||
        mixing.opacity <= 0 || !LIVE_READ(run, shown->entity, transform, shown->keys, &work.placed.pose))
        return;
    work.placed.draw = (plan_draw){.opacity = mixing.opacity, .mode = mixing.mode};
    work.placed.has_letter = GET(run, shown->entity, lettering) || GET(run, shown->entity, grid);
    work.placed.has_draw = place_source(&work, covers);
    if (work.placed.has_draw || work.placed.has_letter)
        ARRAY_PUSH(kept->placed, work.placed);
}

void layer_add_draws(composition *self, const scrim_world *run, const placed_layer *placed)
{
    if (placed->has_draw)
        ARRAY_PUSH(self->plan.draws, placed->draw);
    const size_t before = self->plan.draws.count;
    if (placed->has_letter)
        lettering_add_draw(self, run, placed->shown, &placed->canvas, &placed->pose,
                           (plan_draw){.opacity = placed->draw.opacity, .mode = placed->draw.mode});
    if (self->plan.draws.count > before)
        color_convert_text(self, run, placed->shown->entity);
}
