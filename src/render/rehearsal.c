#include "rehearsal.h"

#include <string.h>

enum { SIDE = 24 };

static const picture *blank_picture(picture_format format, bool opaque)
{
    picture *made = picture_create(PICTURE_RGBA8, SIDE, SIDE);
    memset(made->planes[0], 255, picture_packed_size(PICTURE_RGBA8, SIDE, SIDE));
    made->format = format;
    made->opaque = opaque;
    made->yuv = (picture_yuv){.depth = 8, .shift_x = 1, .shift_y = 1};
    for (int plane = 1; plane < 4; plane++) {
        made->planes[plane] = made->planes[0];
        made->strides[plane] = made->strides[0];
    }
    return made;
}

/* Copied, filtered, enlarged and prefiltered, each with its edges on pixels and then across them. */
static void add_draws(frame_plan *plan, plan_draw draw)
{
    static const double sides[] = {SIDE, SIDE - 4, SIDE + 4, 4};
    for (size_t i = 0; i < 2 * COUNT_OF(sides); i++) {
        draw.to_source = (affine){.xx = 1 / sides[i / 2], .yy = 1 / sides[i / 2]};
        draw.crop[2] = draw.crop[3] = i % 2 ? 0.7 : 1;
        draw.opacity = 0.5F;
        ARRAY_PUSH(plan->draws, draw);
        ARRAY_LAST(plan->passes).draw_count++;
    }
}

void rehearsal_plan(frame_plan *plan)
{
    static const struct {
        picture_format format;
        bool opaque;
        alpha_mode alpha;
    } sources[] = {
        {PICTURE_RGBA8, true}, {PICTURE_RGBA8, false},    {PICTURE_RGBA8, false, ALPHA_PREMULTIPLIED},
        {PICTURE_YUV, true},   {PICTURE_YUV, false},      {PICTURE_BC1, true},
        {PICTURE_BC3, false},  {PICTURE_BC3_YCOCG, true},
    };
    const int size[2] = {2 * SIDE, 2 * SIDE};
    const uint32_t drawn = plan_add_pass(plan, PASS_COMPOSITE, 0, size);
    plan->passes.items[drawn].background[3] = 1;
    add_draws(plan, (plan_draw){SOURCE_COLOR, .color = {1, 1, 1, 1}});
    for (uint32_t i = 0; i < COUNT_OF(sources); i++) {
        ARRAY_PUSH(plan->textures, blank_picture(sources[i].format, sources[i].opaque));
        add_draws(plan, (plan_draw){SOURCE_TEXTURE, i, .alpha = sources[i].alpha});
    }
    plan_add_pass(plan, PASS_COMPOSITE, 1, size);
    add_draws(plan, (plan_draw){SOURCE_PASS, drawn});
    const uint32_t clear = plan_add_pass(plan, PASS_COMPOSITE, 2, (int[]){SIDE, SIDE});
    plan_add_pass(plan, PASS_COMPOSITE, 3, size);
    add_draws(plan, (plan_draw){SOURCE_PASS, clear});
    plan_add_pass(plan, PASS_MIX, 4, size);
    plan_add_input(plan, SOURCE_PASS, drawn);
    plan_add_input(plan, SOURCE_PASS, drawn);
    plan_add_details(plan, &(float){0.5F}, sizeof(float));
}
