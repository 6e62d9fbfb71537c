/* Preloaded into Scrim: /dev/mock-camera is a V4L2 camera while the file "plugged" exists, and sends the file
 * "frame.FOURCC" over and over, with a damaged frame after each. It has 64 by 48 and 32 by 24 pixels. Only MJPEG
 * reaches 60 frames a second, and rows of other formats are padded to 256 bytes. The file "agreed" says what it was
 * started as.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { BUFFERS = 2, BUFFER_BYTES = 1 << 16, STRIDE = 256 };

static const char device[] = "/dev/mock-camera";
static const unsigned codes[] = {V4L2_PIX_FMT_MJPEG,  V4L2_PIX_FMT_YUYV,  V4L2_PIX_FMT_UYVY,  V4L2_PIX_FMT_NV12,
                                 V4L2_PIX_FMT_YUV420, V4L2_PIX_FMT_RGB24, V4L2_PIX_FMT_BGR24, V4L2_PIX_FMT_H264};
static struct v4l2_pix_format layout = {64, 48, V4L2_PIX_FMT_YUYV};
static unsigned rate, queued, sent;

static int fail(int error)
{
    errno = error;
    return -1;
}

int stat(const char *file, struct stat *buf)
{
    if (strcmp(file, device) != 0)
        return fstatat(AT_FDCWD, file, buf, 0);
    *buf = (struct stat){.st_mode = S_IFCHR, .st_rdev = makedev(81, 0)};
    return access("plugged", F_OK);
}

int open(const char *file, int oflag, ...)
{
    va_list arguments;
    va_start(arguments, oflag);
    int mode = oflag & (O_CREAT | O_TMPFILE) ? va_arg(arguments, int) : 0;
    va_end(arguments);
    if (strcmp(file, device) != 0)
        return openat(AT_FDCWD, file, oflag, mode);
    int made = memfd_create("camera", MFD_CLOEXEC);
    queued = 0;
    return ftruncate(made, BUFFERS * BUFFER_BYTES) == 0 ? made : -1;
}

static int give_frame(int descriptor, struct v4l2_buffer *taken)
{
    usleep(10000);
    if (access("plugged", F_OK) != 0)
        return fail(ENODEV);
    taken->index = sent++ % BUFFERS;
    if (!(queued >> taken->index & 1))
        return fail(EINVAL);
    queued &= ~(1U << taken->index);
    char name[16], bytes[BUFFER_BYTES];
    snprintf(name, sizeof name, "frame.%.4s", (const char *)&layout.pixelformat);
    int file = openat(AT_FDCWD, name, O_RDONLY);
    ssize_t size = read(file, bytes, sizeof bytes);
    close(file);
    if (size < 0)
        return fail(EAGAIN);
    taken->flags = sent % 4 == 1 ? V4L2_BUF_FLAG_ERROR : V4L2_BUF_FLAG_KEYFRAME;
    if (sent % 2)
        memset(bytes, 0, sizeof bytes);
    taken->bytesused = sent % 4 == 3 ? 10 : (unsigned)size;
    return pwrite(descriptor, bytes, (size_t)size, taken->index * BUFFER_BYTES) == size ? 0 : -1;
}

static int start(void)
{
    FILE *agreed = fopen("agreed", "w");
    fprintf(agreed, "%.4s %ux%u %u", (const char *)&layout.pixelformat, layout.width, layout.height, rate);
    return fclose(agreed);
}

static void set_format(struct v4l2_pix_format *asked)
{
    layout = (struct v4l2_pix_format){asked->width > 48 ? 64 : 32, asked->width > 48 ? 48 : 24, asked->pixelformat,
                                      .bytesperline = STRIDE, .colorspace = V4L2_COLORSPACE_REC709};
    *asked = layout;
    rate = 30;
}

int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    struct v4l2_buffer *buffer = argument;
    struct v4l2_fmtdesc *listed = argument;
    struct v4l2_fract *period;
    switch (request) {
    case VIDIOC_QUERYCAP:
        ((struct v4l2_capability *)argument)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
    case VIDIOC_ENUM_FMT:
        if (listed->index >= sizeof codes / sizeof *codes)
            return fail(EINVAL);
        listed->pixelformat = codes[listed->index];
        return 0;
    case VIDIOC_G_FMT:
        ((struct v4l2_format *)argument)->fmt.pix = layout;
        return 0;
    case VIDIOC_S_FMT:
        set_format(&((struct v4l2_format *)argument)->fmt.pix);
        return access("busy", F_OK) == 0 ? fail(EBUSY) : 0;
    case VIDIOC_S_PARM:
    case VIDIOC_G_PARM:
        period = &((struct v4l2_streamparm *)argument)->parm.capture.timeperframe;
        if (request == VIDIOC_S_PARM && layout.pixelformat == V4L2_PIX_FMT_MJPEG)
            rate = period->denominator > 45 * period->numerator ? 60 : 30;
        *period = (struct v4l2_fract){1, rate};
        return 0;
    case VIDIOC_REQBUFS:
        ((struct v4l2_requestbuffers *)argument)->count = BUFFERS;
        return 0;
    case VIDIOC_QUERYBUF:
        buffer->length = BUFFER_BYTES;
        buffer->m.offset = buffer->index * BUFFER_BYTES;
        return 0;
    case VIDIOC_QBUF:
        queued |= 1U << buffer->index;
        return 0;
    case VIDIOC_DQBUF:
        return give_frame(fd, buffer);
    case VIDIOC_STREAMON:
        return start();
    default:
        return (int)syscall(SYS_ioctl, fd, request, argument);
    }
}
