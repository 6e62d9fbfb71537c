#include "video/store.h"

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>

#define ALIGNMENT 64
#define WIDTH_MULTIPLE (2 * ALIGNMENT) /* so that rows of halved chroma are aligned too */

void store_init(store *self)
{
    *self = (store){0};
    monitor_init(&self->guard);
}

void store_finish(store *self)
{
    picture_pool_finish(&self->blocks);
    av_buffer_pool_uninit(&self->frames);
    monitor_finish(&self->guard);
}

picture *store_take_blocks(store *self, picture_format format, int width, int height)
{
    monitor_lock(&self->guard);
    picture *taken = picture_pool_take(&self->blocks, format, width, height);
    monitor_unlock(&self->guard);
    return taken;
}

static AVBufferRef *take_buffer(store *self, size_t size)
{
    monitor_lock(&self->guard);
    if (size != self->frame_size) {
        av_buffer_pool_uninit(&self->frames);
        self->frames = libav_must(av_buffer_pool_init(size, av_buffer_allocz));
        self->frame_size = size;
    }
    AVBufferRef *taken = av_buffer_pool_get(self->frames);
    monitor_unlock(&self->guard);
    return taken;
}

static int supply_frame(AVCodecContext *context, AVFrame *frame, int flags)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    if (!(layout->flags & AV_PIX_FMT_FLAG_PLANAR) || layout->log2_chroma_w > 1)
        return avcodec_default_get_buffer2(context, frame, flags);
    int width = frame->width, height = frame->height, row_alignments[AV_NUM_DATA_POINTERS];
    avcodec_align_dimensions2(context, &width, &height, row_alignments);
    width = FFALIGN(width, WIDTH_MULTIPLE);
    int size = av_image_get_buffer_size(frame->format, width, height, 1);
    if (size < 0)
        return size;
    frame->buf[0] = take_buffer(context->opaque, (size_t)size + 3 * ALIGNMENT); /* codecs read a little past the end */
    if (!frame->buf[0])
        return AVERROR(ENOMEM);
    uint8_t *start = frame->buf[0]->data + -(uintptr_t)frame->buf[0]->data % ALIGNMENT;
    av_image_fill_arrays(frame->data, frame->linesize, start, frame->format, width, height, 1);
    return 0;
}

void store_supply(store *self, AVCodecContext *context)
{
    if (!(context->codec->capabilities & AV_CODEC_CAP_DR1))
        return;
    context->opaque = self;
    context->get_buffer2 = supply_frame;
#if LIBAVCODEC_VERSION_MAJOR < 60 /* later versions assume it */
    AV_NOWARN_DEPRECATED(context->thread_safe_callbacks = 1;)
#endif
}
