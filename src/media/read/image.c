#include "read/image.h"

#include <strings.h>

#include "base/memory.h"
#include "base/path.h"

#define MAX_IMAGE_BYTES (1 << 30)

static const struct {
    size_t at, size;
    const char *mark;
    enum AVCodecID codec;
} signatures[] = {
    {0, 4, "\x89PNG", AV_CODEC_ID_PNG}, {0, 3, "\xFF\xD8\xFF", AV_CODEC_ID_MJPEG}, {0, 4, "II*\0", AV_CODEC_ID_TIFF},
    {0, 4, "MM\0*", AV_CODEC_ID_TIFF},  {8, 4, "WEBP", AV_CODEC_ID_WEBP},          {0, 2, "BM", AV_CODEC_ID_BMP},
    {0, 4, "SDPX", AV_CODEC_ID_DPX},    {0, 4, "XPDS", AV_CODEC_ID_DPX},
};

const AVCodec *image_codec(const input *file, const char *path)
{
    uint8_t head[12];
    if (!input_read(file, 0, head, sizeof head, NULL))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (memcmp(head + signatures[i].at, signatures[i].mark, signatures[i].size) == 0)
            return avcodec_find_decoder(signatures[i].codec);
    return strcasecmp(path_extension(path), ".tga") == 0 ? avcodec_find_decoder(AV_CODEC_ID_TARGA) : NULL;
}

bool image_read(const input *file, AVPacket *packet, scrim_status *status)
{
    if (file->size > MAX_IMAGE_BYTES)
        return status_fail(status, "it is larger than the limit for a picture, %d MiB", MAX_IMAGE_BYTES >> 20);
    int error = av_new_packet(packet, (int)file->size);
    if (error < 0)
        return libav_fail(status, error, "cannot read it");
    packet->flags = AV_PKT_FLAG_KEY;
    return input_read(file, 0, packet->data, (size_t)packet->size, status);
}
