/* The frames of a V4L2 camera. The kernel is asked directly, as libavdevice would add some 80 libraries to every start.
 */
#include <fcntl.h>
#include <libavutil/imgutils.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"
#include "live/camera_setup.h"
#include "live/sources.h"

enum { V4L2_MAJOR = 81, WANTED_BUFFERS = 4, POLL_MS = 100 };

static const int64_t silence_ns = 5 * NS_PER_SECOND;

typedef struct mapping {
    uint8_t *bytes;
    size_t size;
} mapping;

typedef struct camera {
    int descriptor;
    camera_setup setup;
    packet_coding *coding;
    ARRAY(mapping) buffers;
    AVBufferPool *copies;
    size_t copy_size;
} camera;

static bool open_device(camera *self, const char *path, scrim_status *status)
{
    struct stat facts; /* asked first, because merely opening some other device can have effects */
    if (stat(path, &facts) != 0)
        return errno == ENOENT ? status_fail(status, "it is not plugged in") : status_errno(status, "cannot find it");
    if (!S_ISCHR(facts.st_mode) || major(facts.st_rdev) != V4L2_MAJOR)
        return status_fail(status, "it is not a V4L2 device");
    self->descriptor = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    return self->descriptor >= 0 || status_errno(status, "cannot open it");
}

static struct v4l2_buffer buffer_numbered(uint32_t index)
{
    return (struct v4l2_buffer){.index = index, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
}

static bool start_streaming(camera *self, scrim_status *status)
{
    struct v4l2_requestbuffers request = {WANTED_BUFFERS, V4L2_BUF_TYPE_VIDEO_CAPTURE, V4L2_MEMORY_MMAP};
    if (!camera_ask(self->descriptor, VIDIOC_REQBUFS, &request))
        return status_errno(status, "it gives no buffers");
    for (uint32_t i = 0; i < request.count; i++) {
        struct v4l2_buffer each = buffer_numbered(i);
        void *bytes = camera_ask(self->descriptor, VIDIOC_QUERYBUF, &each)
                          ? mmap(NULL, each.length, PROT_READ, MAP_SHARED, self->descriptor, each.m.offset)
                          : MAP_FAILED;
        if (bytes == MAP_FAILED)
            return status_errno(status, "cannot map its buffers");
        ARRAY_PUSH(self->buffers, (mapping){bytes, each.length});
        self->copy_size = MAX(self->copy_size, each.length);
        if (!camera_ask(self->descriptor, VIDIOC_QBUF, &each))
            return status_errno(status, "it refuses its buffers");
    }
    self->copies = libav_must(av_buffer_pool_init(self->copy_size + AV_INPUT_BUFFER_PADDING_SIZE, NULL));
    return camera_ask(self->descriptor, VIDIOC_STREAMON, &request.type) || status_errno(status, "it will not start");
}

/* Copies rows that may be padded to packed ones, and returns their size; or a negative number if some are missing. */
static int pack_rows(const camera *self, mapping filled, uint8_t *to)
{
    const AVCodecParameters *shape = self->coding->parameters;
    int strides[4];
    av_image_fill_linesizes(strides, shape->format, shape->width);
    if (self->setup.stride > strides[0]) {
        strides[0] = self->setup.stride;
        strides[1] = strides[2] ? MAX(strides[1], strides[0] / 2) : strides[1] ? strides[0] : 0;
        strides[2] = strides[2] ? strides[1] : 0;
    }
    uint8_t *planes[4];
    int size = av_image_fill_pointers(planes, shape->format, shape->height, filled.bytes, strides);
    if (size < 0 || (size_t)size > filled.size)
        return -1;
    return av_image_copy_to_buffer(to, (int)self->copy_size, (const uint8_t *const *)planes, strides, shape->format,
                                   shape->width, shape->height, 1);
}

/* False for a frame that came damaged or short, as happens on USB. */
static bool copy_frame(const camera *self, const struct v4l2_buffer *taken, AVPacket *packet)
{
    if ((taken->flags & V4L2_BUF_FLAG_ERROR) || taken->index >= self->buffers.count)
        return false;
    mapping filled = self->buffers.items[taken->index];
    filled.size = MIN(filled.size, taken->bytesused);
    packet->buf = libav_must(av_buffer_pool_get(self->copies));
    packet->data = packet->buf->data;
    packet->flags = taken->flags & V4L2_BUF_FLAG_KEYFRAME ? AV_PKT_FLAG_KEY : 0;
    packet->size = (int)filled.size;
    if (self->coding->parameters->codec_id == AV_CODEC_ID_RAWVIDEO)
        packet->size = pack_rows(self, filled, packet->data);
    else
        memcpy(packet->data, filled.bytes, filled.size);
    memset(packet->data + MAX(packet->size, 0), 0, AV_INPUT_BUFFER_PADDING_SIZE);
    return packet->size > 0;
}

static bool read_frame(const camera *self, lifeline *line, packet_sink sink, AVPacket *packet, scrim_status *status)
{
    if (lifeline_must_give_up(line))
        return status_fail(status, "no picture arrives");
    struct pollfd waiting = {self->descriptor, POLLIN};
    poll(&waiting, 1, POLL_MS);
    struct v4l2_buffer taken = buffer_numbered(0);
    if (!camera_ask(self->descriptor, VIDIOC_DQBUF, &taken)) {
        if (errno == EAGAIN && !(waiting.revents & POLLERR))
            return true;
        return errno == ENODEV ? status_fail(status, "it has been unplugged") : status_errno(status, "it has failed");
    }
    bool whole = copy_frame(self, &taken, packet);
    if (!camera_ask(self->descriptor, VIDIOC_QBUF, &taken))
        return status_errno(status, "it has failed");
    if (whole)
        lifeline_allow(line, silence_ns);
    line->skipped += !whole;
    return !whole || sink.take(sink.context, packet, self->coding, status);
}

static void remark_on_mode(lifeline *line, const camera_mode *given)
{
    char *remark = text_format("the nearest that the camera has to what was asked is %d by %d at %g frames a second",
                               given->resolution[0], given->resolution[1], given->fps);
    lifeline_remark(line, remark);
    free(remark);
}

void camera_run(lifeline *line, const camera_mode *mode, packet_sink sink, scrim_status *status)
{
    camera self = {.descriptor = -1, .coding = packet_coding_create()};
    if (open_device(&self, line->job.address->whole, status) &&
        camera_set_up(self.descriptor, mode, &self.setup, self.coding->parameters, status) &&
        start_streaming(&self, status)) {
        if (!self.setup.as_asked)
            remark_on_mode(line, &self.setup.mode);
        AVPacket *packet = libav_must(av_packet_alloc());
        lifeline_allow(line, silence_ns);
        while (read_frame(&self, line, sink, packet, status))
            av_packet_unref(packet);
        av_packet_free(&packet);
    }
    ARRAY_EACH (each, self.buffers)
        munmap(each->bytes, each->size);
    ARRAY_FREE(self.buffers);
    if (self.descriptor >= 0)
        close(self.descriptor); /* which stops it */
    av_buffer_pool_uninit(&self.copies);
    shared_release(self.coding);
}
