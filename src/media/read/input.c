#include "read/input.h"

#include <fcntl.h>
#include <libavutil/avstring.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

#define IO_BUFFER_BYTES (1 << 16)

/* Each of these holds its media itself. Playlists, manifests and scripts, which name other sources, are left out. */
static const char allowed_formats[] =
    "mov,matroska,mpegts,mpeg,avi,mxf,flv,ogg,asf,nut,ivf,obu,yuv4mpegpipe,gif,apng,dv,"
    "h264,hevc,mpegvideo,m4v,wav,w64,aiff,caf,au,flac,wv,mp3,aac,ac3,eac3";

static bool measure(input *file, scrim_status *status)
{
    struct stat facts;
    if (file->descriptor < 0 || fstat(file->descriptor, &facts) != 0)
        return status_errno(status, "cannot open it");
    file->size = facts.st_size;
    return file->size > 0 || status_fail(status, "the file is empty");
}

input *input_open(const char *path, scrim_status *status)
{
    struct stat facts; /* asked first, because merely opening a device can have effects */
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        status_set(status, "it is %s", S_ISDIR(facts.st_mode) ? "a folder" : "not an ordinary file");
        return NULL;
    }
    input *file = NEW(input);
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (measure(file, status))
        return file;
    input_close(file);
    return NULL;
}

static void stop_demuxer(input *file)
{
    avformat_close_input(&file->format);
    if (file->io)
        av_freep(&file->io->buffer);
    avio_context_free(&file->io);
}

void input_close(input *file)
{
    if (!file)
        return;
    stop_demuxer(file);
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file);
}

/* The count of bytes, or an FFmpeg error code. */
static ssize_t read_some(const input *file, int64_t position, void *bytes, size_t size)
{
    ssize_t got;
    do
        got = pread(file->descriptor, bytes, size, position);
    while (got < 0 && errno == EINTR);
    return got > 0 ? got : got == 0 ? AVERROR_EOF : AVERROR(errno);
}

bool input_read(const input *file, int64_t position, void *bytes, size_t size, scrim_status *status)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = read_some(file, position + (int64_t)done, (char *)bytes + done, size - done);
        if (got < 0)
            return libav_fail(status, (int)got, "cannot read it");
        done += (size_t)got;
    }
    return true;
}

static int on_read(void *context, uint8_t *bytes, int size)
{
    input *file = context;
    bool hollow = file->position >= file->hollow_from && file->position < file->hollow_to;
    ssize_t got =
        hollow ? MIN(size, file->hollow_to - file->position) : read_some(file, file->position, bytes, (size_t)size);
    file->position += MAX(got, 0);
    return (int)got;
}

static int64_t on_seek(void *context, int64_t offset, int whence)
{
    input *file = context;
    if (whence & AVSEEK_SIZE)
        return file->size;
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0)
        return AVERROR(EINVAL);
    return file->position = offset;
}

bool input_demux(input *file, const AVInputFormat *kind, scrim_status *status)
{
    stop_demuxer(file);
    file->position = 0;
    uint8_t *buffer = libav_must(av_malloc(IO_BUFFER_BYTES));
    file->io = libav_must(avio_alloc_context(buffer, IO_BUFFER_BYTES, 0, file, on_read, NULL, on_seek));
    if (!kind && av_probe_input_buffer2(file->io, &kind, "", NULL, 0, 0) < 0)
        return status_fail(status, "it is not a video, picture or sound in a format that Scrim reads");
    if (av_match_list(kind->name, allowed_formats, ',') <= 0)
        return status_fail(status, "its format, %s, is not one that Scrim reads", kind->name);

    file->format = libav_must(avformat_alloc_context());
    file->format->pb = file->io;
    libav_confine(file->format);
    int error = avformat_open_input(&file->format, "", kind, NULL);
    return error >= 0 || libav_fail(status, error, "cannot read its header");
}

bool input_is(const input *file, const char *names)
{
    return av_match_list(file->format->iformat->name, names, ',') > 0;
}
