#include "write/flatten.h"

#include "base/shared.h"

const picture *flatten_over_black(const picture *from, picture_pool *pool)
{
    if (from->opaque)
        return shared_retain(from);
    picture *flat = picture_pool_take(pool, PICTURE_RGBA8, from->width, from->height);
    for (int y = 0; y < from->height; y++) {
        const uint8_t *in = from->planes[0] + y * from->strides[0];
        uint8_t *out = flat->planes[0] + y * flat->strides[0];
        for (int x = 0; x < from->width; x++, in += 4, out += 4) {
            for (int channel = 0; channel < 3; channel++)
                out[channel] = (uint8_t)((in[channel] * in[3] + 127) / 255);
            out[3] = UINT8_MAX;
        }
    }
    return flat;
}
