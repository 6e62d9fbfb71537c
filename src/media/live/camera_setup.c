#include "live/camera_setup.h"

#include <linux/videodev2.h>
#include <math.h>
#include <sys/ioctl.h>

#include "base/text.h"
#include "video/convert.h"

enum { RATE_UNITS = 1000 };

/* 29.97 will do for 30. */
static const double rate_tolerance = 0.01;

static const struct {
    uint32_t code;
    enum AVCodecID codec;
    enum AVPixelFormat pixels;
} formats[CAMERA_FORMAT_COUNT] = {
    [CAMERA_YUYV] = {V4L2_PIX_FMT_YUYV, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_YUYV422},
    [CAMERA_UYVY] = {V4L2_PIX_FMT_UYVY, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_UYVY422},
    [CAMERA_NV12] = {V4L2_PIX_FMT_NV12, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_NV12},
    [CAMERA_YUV420] = {V4L2_PIX_FMT_YUV420, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_YUV420P},
    [CAMERA_RGB24] = {V4L2_PIX_FMT_RGB24, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_RGB24},
    [CAMERA_BGR24] = {V4L2_PIX_FMT_BGR24, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_BGR24},
    [CAMERA_MJPEG] = {V4L2_PIX_FMT_MJPEG, AV_CODEC_ID_MJPEG, AV_PIX_FMT_NONE},
    [CAMERA_H264] = {V4L2_PIX_FMT_H264, AV_CODEC_ID_H264, AV_PIX_FMT_NONE},
    [CAMERA_GREY] = {V4L2_PIX_FMT_GREY, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_GRAY8},
};

bool camera_ask(int descriptor, unsigned long request, void *argument)
{
    int result;
    do
        result = ioctl(descriptor, request, argument);
    while (result < 0 && errno == EINTR);
    return result >= 0;
}

static bool check_abilities(int descriptor, scrim_status *status)
{
    struct v4l2_capability told = {0};
    if (!camera_ask(descriptor, VIDIOC_QUERYCAP, &told))
        return status_errno(status, "it does not answer as a camera");
    uint32_t able = told.capabilities & V4L2_CAP_DEVICE_CAPS ? told.device_caps : told.capabilities;
    if ((able & V4L2_CAP_VIDEO_CAPTURE) && (able & V4L2_CAP_STREAMING))
        return true;
    if (able & (V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE))
        return status_fail(status, "Scrim reads only cameras that stream into single buffers");
    return status_fail(status, "it gives no pictures; a camera often has a second device that does");
}

/* A bit for each camera_format. */
static unsigned list_formats(int descriptor)
{
    unsigned offered = 0;
    for (struct v4l2_fmtdesc each = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
         camera_ask(descriptor, VIDIOC_ENUM_FMT, &each); each.index++)
        for (camera_format known = CAMERA_AUTO + 1; known < CAMERA_FORMAT_COUNT; known++)
            offered |= (unsigned)(formats[known].code == each.pixelformat) << known;
    return offered;
}

static bool refuse_format(unsigned offered, camera_format wanted, scrim_status *status)
{
    text_buffer known = {0};
    for (camera_format each = 0; each < CAMERA_FORMAT_COUNT; each++)
        if (offered >> each & 1)
            text_add_format(&known, "%s%s", known.size ? ", " : "", camera_format_names[each]);
    if (offered)
        status_set(status, "it has no format %s, only %s", camera_format_names[wanted], known.data);
    else
        status_set(status, "it has no format that Scrim reads");
    free(known.data);
    return false;
}

static double set_rate(int descriptor, double fps)
{
    struct v4l2_streamparm timing = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    struct v4l2_fract *period = &timing.parm.capture.timeperframe;
    *period = (struct v4l2_fract){RATE_UNITS, (uint32_t)lround(fps * RATE_UNITS)};
    bool told =
        (fps > 0 && camera_ask(descriptor, VIDIOC_S_PARM, &timing)) || camera_ask(descriptor, VIDIOC_G_PARM, &timing);
    return told && period->numerator ? (double)period->denominator / period->numerator : 0;
}

/* A driver answers with the nearest that it can do. */
static bool set_mode(int descriptor, const camera_mode *wanted, camera_mode *given, struct v4l2_pix_format *layout)
{
    struct v4l2_format format = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    format.fmt.pix = (struct v4l2_pix_format){.width = (uint32_t)wanted->resolution[0],
                                              .height = (uint32_t)wanted->resolution[1],
                                              .pixelformat = formats[wanted->format].code,
                                              .priv = V4L2_PIX_FMT_PRIV_MAGIC};
    if (!camera_ask(descriptor, VIDIOC_S_FMT, &format))
        return false;
    *layout = format.fmt.pix;
    *given = (camera_mode){
        {(int32_t)layout->width, (int32_t)layout->height}, set_rate(descriptor, wanted->fps), wanted->format};
    errno = EINVAL;
    return layout->pixelformat == formats[wanted->format].code;
}

/* 0 is as asked. Any miss in size counts for more than one in rate. */
static double distance(const camera_mode *wanted, const camera_mode *given)
{
    double rate = wanted->fps > 0 ? fabs(given->fps - wanted->fps) / (given->fps + wanted->fps) : 0;
    return fabs((double)given->resolution[0] - wanted->resolution[0]) +
           fabs((double)given->resolution[1] - wanted->resolution[1]) + (rate > rate_tolerance / 2 ? rate : 0);
}

static camera_format choose_format(int descriptor, unsigned offered, camera_mode wanted)
{
    camera_format best = CAMERA_AUTO;
    double nearest = INFINITY;
    for (wanted.format = 0; wanted.format < CAMERA_FORMAT_COUNT && nearest > 0; wanted.format++) {
        camera_mode given;
        struct v4l2_pix_format layout;
        if (!(offered >> wanted.format & 1))
            continue;
        best = best ? best : wanted.format;
        if (set_mode(descriptor, &wanted, &given, &layout) && distance(&wanted, &given) < nearest) {
            nearest = distance(&wanted, &given);
            best = wanted.format;
        }
    }
    return best;
}

static void describe_colour(const struct v4l2_pix_format *layout, AVCodecParameters *parameters)
{
    uint32_t matrix = layout->ycbcr_enc ? layout->ycbcr_enc : V4L2_MAP_YCBCR_ENC_DEFAULT(layout->colorspace);
    if (layout->colorspace || layout->ycbcr_enc)
        parameters->color_space = matrix == V4L2_YCBCR_ENC_709 || matrix == V4L2_YCBCR_ENC_XV709 ? AVCOL_SPC_BT709
                                  : matrix == V4L2_YCBCR_ENC_BT2020                              ? AVCOL_SPC_BT2020_NCL
                                                                                                 : AVCOL_SPC_SMPTE170M;
    if (layout->quantization)
        parameters->color_range =
            layout->quantization == V4L2_QUANTIZATION_FULL_RANGE ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    else if (layout->colorspace == V4L2_COLORSPACE_JPEG)
        parameters->color_range = AVCOL_RANGE_JPEG;
}

bool camera_set_up(int descriptor, const camera_mode *wanted, camera_setup *setup, AVCodecParameters *parameters,
                   scrim_status *status)
{
    if (!check_abilities(descriptor, status))
        return false;
    camera_mode asked = *wanted;
    struct v4l2_format present = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    if (!asked.resolution[0] && camera_ask(descriptor, VIDIOC_G_FMT, &present)) {
        asked.resolution[0] = (int32_t)present.fmt.pix.width;
        asked.resolution[1] = (int32_t)present.fmt.pix.height;
    }
    unsigned offered = list_formats(descriptor);
    asked.format = asked.format ? asked.format : choose_format(descriptor, offered, asked);
    if (!(offered >> asked.format & 1))
        return refuse_format(offered, asked.format, status);
    struct v4l2_pix_format layout;
    if (!set_mode(descriptor, &asked, &setup->mode, &layout))
        return errno == EBUSY ? status_fail(status, "another program is using it")
                              : status_errno(status, "it refuses the format %s", camera_format_names[asked.format]);
    if (!wanted->resolution[0])
        memcpy(asked.resolution, setup->mode.resolution, sizeof asked.resolution);
    setup->as_asked = distance(&asked, &setup->mode) == 0;
    setup->stride = (int)layout.bytesperline;
    parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    parameters->codec_id = formats[asked.format].codec;
    parameters->format = formats[asked.format].pixels;
    parameters->width = setup->mode.resolution[0];
    parameters->height = setup->mode.resolution[1];
    if (parameters->codec_id == AV_CODEC_ID_RAWVIDEO)
        describe_colour(&layout, parameters);
    return convert_check_size(parameters->width, parameters->height, status);
}
