#include "streams/input_picture.h"

const picture *input_picture(const input_supply *inputs, const scrim_world *run, const scene_layer *shown,
                             picture_shape *shape)
{
    live_input given;
    if (!inputs->newest || !LIVE_READ(run, shown->entity, live_input, shown->keys, &given))
        return NULL;
    input_frame frame = inputs->newest(inputs->context, shown->entity);
    if (frame.shown)
        *shape = (picture_shape){frame.shown->width * frame.pixel_aspect, frame.shown->height, .fit = given.fit};
    return frame.shown;
}
