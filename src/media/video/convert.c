#include "video/convert.h"

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>

#include "base/memory.h"
#include "base/shared.h"

#define ROW_ALIGNMENT 64
#define HIGH_DEFINITION_LINES 720

typedef struct frame_picture {
    picture shown;
    AVFrame *frame;
} frame_picture;

bool convert_check_size(int width, int height, scrim_status *status)
{
    if (width > 0 && height > 0 && width <= PICTURE_MAX_SIDE && height <= PICTURE_MAX_SIDE)
        return true;
    return status_fail(status, "a picture of %d by %d pixels is outside the limits of 1 to %d a side", width, height,
                       PICTURE_MAX_SIDE);
}

bool convert_may_have_alpha(enum AVPixelFormat format)
{
    return av_pix_fmt_desc_get(format)->flags & (AV_PIX_FMT_FLAG_ALPHA | AV_PIX_FMT_FLAG_PAL);
}

static bool is_yuv(const AVPixFmtDescriptor *layout)
{
    return layout->nb_components >= 3 && !(layout->flags & AV_PIX_FMT_FLAG_RGB) && !strstr(layout->name, "xyz");
}

static bool is_plain_planes(const AVPixFmtDescriptor *layout)
{
    bool plain = layout->log2_chroma_w <= 1 && layout->log2_chroma_h <= 1 &&
                 (layout->comp[0].depth == 8 || !(layout->flags & AV_PIX_FMT_FLAG_BE) == !AV_HAVE_BIGENDIAN);
    for (int i = 0; i < layout->nb_components; i++)
        plain &= layout->comp[i].plane == i && layout->comp[i].shift == 0;
    return plain;
}

/* The format that is handed over for frames of `format`. */
static enum AVPixelFormat picture_layout(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    if (!is_yuv(layout))
        return AV_PIX_FMT_RGBA;
    if (is_plain_planes(layout))
        return format;
    if (convert_may_have_alpha(format))
        return AV_PIX_FMT_YUVA444P16;
    if (layout->comp[0].depth > 8)
        return AV_PIX_FMT_YUV444P16;
    if (layout->log2_chroma_w == 1)
        return layout->log2_chroma_h ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV422P;
    return AV_PIX_FMT_YUV444P;
}

size_t convert_picture_bytes(enum AVPixelFormat format, int width, int height)
{
    return (size_t)av_get_padded_bits_per_pixel(av_pix_fmt_desc_get(picture_layout(format))) * width * height / 8;
}

static picture_matrix matrix_of(enum AVColorSpace space, int height)
{
    switch (space) {
    case AVCOL_SPC_BT709:
    case AVCOL_SPC_SMPTE240M:
        return MATRIX_BT709;
    case AVCOL_SPC_BT470BG:
    case AVCOL_SPC_SMPTE170M:
    case AVCOL_SPC_FCC:
        return MATRIX_BT601;
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return MATRIX_BT2020;
    default:
        return height >= HIGH_DEFINITION_LINES ? MATRIX_BT709 : MATRIX_BT601;
    }
}

/* Grey is full range unless it says otherwise, and YUV is limited. */
static enum AVColorRange range_of(const AVFrame *frame, const AVCodecParameters *stream)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    enum AVColorRange stated = frame->color_range ? frame->color_range : stream->color_range;
    if (strncmp(layout->name, "yuvj", 4) == 0 || (layout->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)))
        return AVCOL_RANGE_JPEG;
    return stated ? stated : is_yuv(layout) ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
}

static picture_yuv yuv_of(const AVFrame *frame, const AVCodecParameters *stream, enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    enum AVChromaLocation site = frame->chroma_location ? frame->chroma_location : stream->chroma_location;
    bool tagged = frame->colorspace != AVCOL_SPC_UNSPECIFIED && frame->colorspace != AVCOL_SPC_RGB;
    bool centred = site == AVCHROMA_LOC_CENTER || site == AVCHROMA_LOC_TOP || site == AVCHROMA_LOC_BOTTOM ||
                   stream->codec_id == AV_CODEC_ID_WEBP;
    return (picture_yuv){.depth = layout->comp[0].depth,
                         .shift_x = layout->log2_chroma_w,
                         .shift_y = layout->log2_chroma_h,
                         .cosited_x = !centred,
                         .full_range = range_of(frame, stream) == AVCOL_RANGE_JPEG,
                         .matrix = matrix_of(tagged ? frame->colorspace : stream->color_space, frame->height)};
}

/* Whether every alpha in the frame has all its bits set. Eight bytes are tested at a time. */
static bool alpha_is_full(const AVFrame *frame)
{
    const AVComponentDescriptor *alpha = &av_pix_fmt_desc_get(frame->format)->comp[3];
    uint16_t full = (uint16_t)((1 << alpha->depth) - 1);
    uint8_t pattern[8] = {0};
    for (int at = alpha->offset; at < 8; at += alpha->step) {
        if (alpha->depth > 8)
            memcpy(pattern + at, &full, sizeof full);
        else
            pattern[at] = UINT8_MAX;
    }
    uint64_t mask, word;
    memcpy(&mask, pattern, sizeof mask);
    size_t size = (size_t)frame->width * alpha->step, whole = size & ~(size_t)7;
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *row = frame->data[alpha->plane] + (ptrdiff_t)y * frame->linesize[alpha->plane];
        uint64_t all = mask;
        memcpy(&all, row + whole, size - whole);
        for (size_t at = 0; at < whole; at += sizeof word) {
            memcpy(&word, row + at, sizeof word);
            all &= word;
        }
        if ((all & mask) != mask)
            return false;
    }
    return true;
}

/* swscale would take deep RGB and grey through YUV, and dither them. */
static bool needs_rounding(const AVFrame *frame)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    bool grey = layout->nb_components <= 2 && !(layout->flags & AV_PIX_FMT_FLAG_PAL);
    if (layout->flags & (AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_BITSTREAM))
        return false;
    return grey || ((layout->flags & AV_PIX_FMT_FLAG_RGB) && layout->comp[0].depth > 8);
}

static void round_to_rgba(const AVFrame *from, AVFrame *to, bool limited)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(from->format);
    int count = layout->nb_components;
    uint16_t samples[PICTURE_MAX_SIDE];
    for (int y = 0; y < from->height; y++) {
        uint8_t *row = to->data[0] + (ptrdiff_t)y * to->linesize[0];
        memset(row, UINT8_MAX, (size_t)from->width * 4);
        for (int channel = 0; channel < (count % 2 ? 3 : 4); channel++) {
            int component = channel == 3 ? count - 1 : count > 2 ? channel : 0, depth = layout->comp[component].depth;
            bool stretch = limited && channel < 3;
            int black = stretch ? 16 << (depth - 8) : 0, span = stretch ? 219 << (depth - 8) : (1 << depth) - 1;
            int64_t scale = (INT64_C(255) << 32) / span;
            if (channel == 0 || component > 0)
                av_read_image_line2(samples, (const uint8_t **)from->data, from->linesize, layout, 0, y, component,
                                    from->width, 0, sizeof *samples);
            for (int x = 0; x < from->width; x++)
                row[4 * x + channel] = (uint8_t)((CLAMP(samples[x] - black, 0, span) * scale + (1U << 31)) >> 32);
        }
    }
}

static bool reformat(converter *self, const AVFrame *frame, enum AVColorRange range, AVFrame *made,
                     scrim_status *status)
{
    int size = av_image_get_buffer_size(made->format, frame->width, frame->height, ROW_ALIGNMENT);
    if (size < 0)
        return status_fail(status, "a picture of %d by %d pixels is too large", frame->width, frame->height);
    if (!self->buffers || self->format != frame->format || self->width != frame->width ||
        self->height != frame->height || self->range != (int)range) {
        converter_finish(self);
        *self = (converter){NULL,          libav_must(av_buffer_pool_init((size_t)size + ROW_ALIGNMENT, NULL)),
                            frame->format, frame->width,
                            frame->height, range};
    }
    made->width = frame->width;
    made->height = frame->height;
    made->color_range = range;
    made->buf[0] = libav_must(av_buffer_pool_get(self->buffers));
    av_image_fill_arrays(made->data, made->linesize, made->buf[0]->data, made->format, made->width, made->height,
                         ROW_ALIGNMENT);
    if (needs_rounding(frame)) {
        round_to_rgba(frame, made, range == AVCOL_RANGE_MPEG);
        return true;
    }
    if (!self->scaler) {
        AVFrame like = {.format = frame->format, .width = frame->width, .height = frame->height, .color_range = range};
        self->scaler = libav_scaler_create(&like, made, 1);
    }
    return (self->scaler && sws_scale(self->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                                      frame->height, made->data, made->linesize) > 0) ||
           status_fail(status, "its pixel format, %s, is not supported", av_get_pix_fmt_name(frame->format));
}

static void release_frame(void *block)
{
    av_frame_free(&((frame_picture *)block)->frame);
}

const picture *converter_run(converter *self, const AVFrame *frame, const AVCodecParameters *stream,
                             scrim_status *status)
{
    if (!convert_check_size(frame->width, frame->height, status))
        return NULL;
    enum AVPixelFormat format = picture_layout(frame->format);
    frame_picture *made = shared_create(sizeof *made, release_frame);
    bool as_it_is = format == frame->format && frame->linesize[0] > 0;
    AVFrame *pixels = made->frame = libav_must(as_it_is ? av_frame_clone(frame) : av_frame_alloc());
    pixels->format = format;
    if (!as_it_is && !reformat(self, frame, range_of(frame, stream), pixels, status)) {
        shared_release(made);
        return NULL;
    }
    picture *shown = &made->shown;
    *shown = (picture){.format = format == AV_PIX_FMT_RGBA ? PICTURE_RGBA8 : PICTURE_YUV,
                       .width = frame->width,
                       .height = frame->height,
                       .opaque = !convert_may_have_alpha(frame->format) || alpha_is_full(pixels)};
    if (shown->format == PICTURE_YUV)
        shown->yuv = yuv_of(frame, stream, format);
    for (int i = 0; i < av_pix_fmt_count_planes(format); i++) {
        shown->planes[i] = pixels->data[i];
        shown->strides[i] = pixels->linesize[i];
    }
    return shown;
}

void converter_finish(converter *self)
{
    sws_freeContext(self->scaler);
    av_buffer_pool_uninit(&self->buffers);
    *self = (converter){0};
}
