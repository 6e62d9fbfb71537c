#include "media/encoder.h"

#include <assert.h>
#include <fcntl.h>
#include <libavformat/avformat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "media/pattern.h"
#include "video/convert.h"
#include "write/compressor.h"
#include "write/sound_track.h"

struct encoder {
    encoder_desc desc; /* with its own copy of the path */
    bool raw;
    compressor frames; /* not started for a .wav */
    sound_track sound;
    AVPacket *packet;
    AVFormatContext *muxer;   /* null for PNG files */
    ARRAY(file_draft) drafts; /* the video, or each PNG file so far */
    int64_t written;          /* packets */
};

static bool fail_to_write(const encoder *self, int error, scrim_status *status)
{
    char *what = text_format("cannot write %s", self->desc.path);
    libav_set_status(status, error, what);
    free(what);
    return false;
}

static bool add_draft(encoder *self, const char *path, scrim_status *status)
{
    file_draft draft;
    if (!file_draft_begin(&draft, path, status))
        return false;
    ARRAY_PUSH(self->drafts, draft);
    return true;
}

static bool add_png_draft(encoder *self, scrim_status *status)
{
    name_pattern pattern;
    if (!pattern_find(self->desc.path, &pattern)) {
        if (self->desc.frame_count > 1 || self->drafts.count > 0)
            return status_fail(status, "%s can hold only one frame: put a number in its name, as in name%%04d.png",
                               self->desc.path);
        return add_draft(self, self->desc.path, status);
    }
    char *path = pattern_path(&pattern, self->desc.first_frame + (int64_t)self->drafts.count);
    bool added = add_draft(self, path, status);
    free(path);
    return added;
}

static bool write_png(encoder *self, scrim_status *status)
{
    if (self->written == (int64_t)self->drafts.count && !add_png_draft(self, status))
        return false;
    int descriptor = open(ARRAY_LAST(self->drafts).temporary, O_WRONLY | O_CLOEXEC);
    bool written = descriptor >= 0 && file_write_all(descriptor, self->packet->data, (size_t)self->packet->size);
    int error = AVERROR(errno);
    if (descriptor >= 0)
        close(descriptor);
    return written || fail_to_write(self, error, status);
}

static bool add_pictures(encoder *self, const target *chosen, scrim_status *status)
{
    if (!compressor_start(&self->frames, &chosen->codec, &self->desc, true, status))
        return false;
    compressor_add_stream(&self->frames, self->muxer);
    return true;
}

static bool open_video(encoder *self, const target *chosen, scrim_status *status)
{
    if (!add_draft(self, self->desc.path, status))
        return false;
    char *url = text_format("file:%s", self->drafts.items[0].temporary);
    int error = avformat_alloc_output_context2(&self->muxer, NULL, chosen->muxer, url);
    if (error >= 0)
        error = avio_open(&self->muxer->pb, url, AVIO_FLAG_WRITE);
    free(url);
    if (error < 0)
        return fail_to_write(self, error, status);
    const encoder_desc *desc = &self->desc;
    if ((chosen->codec.name && !add_pictures(self, chosen, status)) ||
        (desc->sound_channels &&
         !sound_track_start(&self->sound, self->muxer, desc->sound_channels, desc->sound_rate, 0, status)))
        return false;

    AVDictionary *options = NULL;
    av_dict_set(&options, "movflags", text_equal(chosen->muxer, "mp4") ? "+write_colr+faststart" : "+write_colr", 0);
    av_dict_set_int(&options, "movie_timescale", desc->fps.num, 0); /* or the length is rounded to 1 ms */
    av_dict_set(&options, "rf64", "auto", 0);                       /* a .wav of over 4 GB */
    error = avformat_write_header(self->muxer, &options);
    av_dict_free(&options);
    return error >= 0 || fail_to_write(self, error, status);
}

static bool write_video(encoder *self, scrim_status *status)
{
    self->packet->duration = 1;
    av_packet_rescale_ts(self->packet, self->frames.context->time_base, self->muxer->streams[0]->time_base);
    int error = av_interleaved_write_frame(self->muxer, self->packet);
    return error >= 0 || fail_to_write(self, error, status);
}

static bool close_video(encoder *self, scrim_status *status)
{
    int error = sound_track_flush(&self->sound);
    if (error >= 0)
        error = av_write_trailer(self->muxer);
    if (error >= 0)
        error = avio_closep(&self->muxer->pb);
    return error >= 0 || fail_to_write(self, error, status);
}

static bool open_files(encoder *self, scrim_status *status)
{
    target chosen;
    if (!target_choose(&self->desc, &chosen, status))
        return false;
    self->packet = libav_must(av_packet_alloc());
    if (chosen.muxer)
        return open_video(self, &chosen, status);
    return add_png_draft(self, status) && compressor_start(&self->frames, &chosen.codec, &self->desc, false, status);
}

encoder *encoder_open(const encoder_desc *desc, scrim_status *status)
{
    assert(desc->fps.num > 0 && desc->fps.den > 0);
    if (!encoder_check(desc->path, desc->codec, status) ||
        (encoder_takes_pictures(desc->path) && !convert_check_size(desc->width, desc->height, status)))
        return NULL;
    encoder *self = NEW(encoder);
    self->desc = *desc;
    self->desc.path = text_copy(desc->path);
    self->raw = target_is_raw(desc->path);
    if (self->raw ? !isatty(STDOUT_FILENO) || status_fail(status, "raw frames need a pipe or a file, not a terminal")
                  : open_files(self, status))
        return self;
    encoder_abandon(self);
    return NULL;
}

static bool write_raw(const picture *frame, scrim_status *status)
{
    size_t row = (size_t)frame->width * 4;
    int rows_at_once = frame->strides[0] == (ptrdiff_t)row ? frame->height : 1;
    for (int y = 0; y < frame->height; y += rows_at_once)
        if (!file_write_all(STDOUT_FILENO, frame->planes[0] + y * frame->strides[0], row * (size_t)rows_at_once))
            return status_errno(status, "cannot write to standard output");
    return true;
}

/* Null flushes the codec. */
static bool compress(encoder *self, const picture *frame, scrim_status *status)
{
    int error = compressor_send(&self->frames, frame);
    while (error >= 0 && (error = avcodec_receive_packet(self->frames.context, self->packet)) >= 0) {
        if (!(self->muxer ? write_video(self, status) : write_png(self, status)))
            return false;
        self->written++;
    }
    return error == AVERROR(EAGAIN) || error == AVERROR_EOF || fail_to_write(self, error, status);
}

bool encoder_write(encoder *self, const picture *frame, scrim_status *status)
{
    assert(frame->format == PICTURE_RGBA8 && frame->width == self->desc.width && frame->height == self->desc.height);
    return self->raw ? write_raw(frame, status) : compress(self, frame, status);
}

bool encoder_write_sound(encoder *self, const float *samples, int count, scrim_status *status)
{
    assert(self->sound.context);
    int error = sound_track_write(&self->sound, samples, count);
    return error >= 0 || fail_to_write(self, error, status);
}

static bool commit(encoder *self, scrim_status *status)
{
    if (self->frames.context && !compress(self, NULL, status))
        return false;
    if (self->frames.context && self->written == 0)
        return status_fail(status, "there are no frames to write to %s", self->desc.path);
    if (self->muxer && !close_video(self, status))
        return false;
    ARRAY_EACH (draft, self->drafts)
        if (!file_draft_commit(draft, status))
            return false;
    return true;
}

bool encoder_finish(encoder *self, scrim_status *status)
{
    bool done = self->raw || commit(self, status);
    encoder_abandon(self);
    return done;
}

void encoder_abandon(encoder *self)
{
    if (!self)
        return;
    compressor_finish(&self->frames);
    sound_track_finish(&self->sound);
    av_packet_free(&self->packet);
    if (self->muxer)
        avio_closep(&self->muxer->pb);
    avformat_free_context(self->muxer);
    ARRAY_EACH (draft, self->drafts)
        file_draft_discard(draft);
    ARRAY_FREE(self->drafts);
    free((char *)self->desc.path);
    free(self);
}

bool encoder_png(const picture *frame, text_buffer *png, scrim_status *status)
{
    encoder_desc desc = {
        .path = "view.png", .width = frame->width, .height = frame->height, .fps = {1, 1}, .threads = 1};
    target chosen;
    compressor still = {0};
    AVPacket *packet = libav_must(av_packet_alloc());
    bool done = target_choose(&desc, &chosen, status) && compressor_start(&still, &chosen.codec, &desc, false, status);
    if (done) {
        int error = compressor_send(&still, frame);
        if (error >= 0)
            error = avcodec_receive_packet(still.context, packet);
        done = error >= 0 || libav_fail(status, error, "cannot make a PNG picture");
    }
    if (done)
        text_add_bytes(png, packet->data, (size_t)packet->size);
    av_packet_free(&packet);
    compressor_finish(&still);
    return done;
}
