#include "media/still.h"

#include <turbojpeg.h>

#include "base/shared.h"

static const picture *over_black(const picture *from)
{
    if (from->opaque)
        return shared_retain(from);
    picture *made = picture_create(PICTURE_RGBA8, from->width, from->height);
    for (int y = 0; y < from->height; y++) {
        const uint8_t *in = from->planes[0] + y * from->strides[0];
        uint8_t *out = made->planes[0] + y * made->strides[0];
        for (int i = 0; i < 4 * from->width; i++)
            out[i] = (uint8_t)((in[i] * in[i | 3] + 127) / 255);
    }
    return made;
}

bool still_write_jpeg(const picture *from, int quality, text_buffer *jpeg, scrim_status *status)
{
    const picture *flat = over_black(from);
    tjhandle compressor = tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    /* Full chroma, since test patterns and the 3D view are made of thin coloured lines. */
    const bool good = compressor && tjCompress2(compressor, flat->planes[0], flat->width, (int)flat->strides[0],
                                                flat->height, TJPF_RGBX, &bytes, &size, TJSAMP_444, quality, 0) == 0;
    if (good)
        text_add_bytes(jpeg, (const char *)bytes, size);
    else
        status_set(status, "cannot make a JPEG picture: %s", tjGetErrorStr2(compressor));
    tjFree(bytes);
    if (compressor)
        tjDestroy(compressor);
    shared_release(flat);
    return good;
}
