#include "show/thumbnail.h"

#include <math.h>

#include "color/steps.h"
#include "picture/placement.h"
#include "show/clip_time.h"

enum { THUMBNAIL_KEY = 1 };

void thumbnail_full_size(const asset *source, int size[2])
{
    const picture_shape shape = shape_of_asset(source, FIT_STRETCH);
    shape_pixels(&shape, size);
}

int64_t thumbnail_frame(const asset *source, double seconds, rational fps)
{
    /* A frame's own time, given as a decimal, may fall just short of it. */
    static const double slack_seconds = 1e-4;
    const rational clock = source->kind == ASSET_SEQUENCE ? fps : (rational){100000, 1};
    clip_time time;
    clip_time_for(&(clip){.out = -1, .end = CLIP_HOLD, .speed = 1}, source, clock, &time);
    return clip_time_frame(&time, (int64_t)((seconds + slack_seconds) * rational_to_double(clock)));
}

uint32_t thumbnail_compose(frame_plan *plan, const asset *source, const picture *frame, const int box[2])
{
    const picture_shape shape = shape_of_asset(source, FIT_STRETCH);
    const double scale = MIN(MIN(box[0] / shape.width, box[1] / shape.height), 1);
    const int size[2] = {(int)MAX(lround(shape.width * scale), 1), (int)MAX(lround(shape.height * scale), 1)};
    const canvas_view whole = canvas_view_whole(size, size);
    plan_draw draw = {SOURCE_TEXTURE, .opacity = 1};
    place_picture(&shape, &(transform){.scale = {1, 1, 1}}, &whole, &draw);
    ARRAY_PUSH(plan->textures, frame);
    if (source->tone_map)
        color_convert_draw(plan, &(color_steps){{source->tone_map}, 1}, THUMBNAIL_KEY,
                           (int[]){source->width, source->height}, &draw);
    const uint32_t pass = plan_add_pass(plan, PASS_COMPOSITE, THUMBNAIL_KEY, size);
    ARRAY_PUSH(plan->draws, draw);
    plan->passes.items[pass].draw_count = 1;
    return pass;
}
