#include "media/still.h"

#include <turbojpeg.h>

#include "base/shared.h"
#include "write/flatten.h"

bool still_write_jpeg(const picture *from, int quality, text_buffer *jpeg, scrim_status *status)
{
    picture_pool spare = {0};
    const picture *flat = flatten_over_black(from, &spare);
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
    picture_pool_finish(&spare);
    return good;
}
