#include "read/reader.h"

#include "base/memory.h"
#include "base/path.h"
#include "read/image.h"

#define READ_PAST_PACKETS 8 /* reading through this many is cheaper than a seek */
#define SEEK_TRIES 3

static bool read_image(const asset *source, int32_t number, AVPacket *packet, scrim_status *status)
{
    const media_index *index = source->index;
    char *member = source->kind == ASSET_SEQUENCE ? pattern_path(&index->pattern, index->keys[number].timestamp) : NULL;
    input *file = input_open(member ? member : source->path, status);
    bool done = file && image_read(file, packet, status);
    if (!done && member)
        status_set_prefix(status, "%s", path_name(member));
    input_close(file);
    free(member);
    return done;
}

static bool open_file(reader *self, scrim_status *status)
{
    self->file = input_open(self->source->path, status);
    self->demuxed = -1;
    if (!self->file)
        return false;
    if (self->file->size == self->source->index->file_size)
        return true;
    input_close(self->file);
    self->file = NULL;
    return status_fail(status, "the file has changed since it was loaded");
}

static bool read_direct(reader *self, int32_t number, AVPacket *packet, scrim_status *status)
{
    const media_index *index = self->source->index;
    const index_packet *wanted = &index->packets[number];
    if (wanted->position < 0 || wanted->position > index->file_size - wanted->size)
        return libav_fail(status, AVERROR_EOF, "cannot read it");
    if (!self->buffers) {
        size_t size = (size_t)MIN(index->largest_packet, index->file_size) + AV_INPUT_BUFFER_PADDING_SIZE;
        self->buffers = libav_must(av_buffer_pool_init(size, NULL));
    }
    packet->buf = libav_must(av_buffer_pool_get(self->buffers));
    packet->data = packet->buf->data;
    packet->size = wanted->size;
    memset(packet->data + packet->size, 0, AV_INPUT_BUFFER_PADDING_SIZE);
    return input_read(self->file, wanted->position, packet->data, (size_t)packet->size, status);
}

static void carry_palette(reader *self, AVPacket *packet)
{
    size_t size = 0;
    const uint8_t *given = av_packet_get_side_data(packet, AV_PKT_DATA_PALETTE, &size);
    if (size == AVPALETTE_SIZE)
        self->palette = memcpy(memory_resize(self->palette, size), given, size);
    else if (self->palette)
        memcpy(libav_must(av_packet_new_side_data(packet, AV_PKT_DATA_PALETTE, AVPALETTE_SIZE)), self->palette,
               AVPALETTE_SIZE);
}

static int demux_next(reader *self, AVPacket *packet)
{
    int error;
    do {
        av_packet_unref(packet);
        error = av_read_frame(self->file->format, packet);
    } while (error >= 0 && (packet->stream_index != self->source->index->stream || packet->size == 0));
    if (error >= 0)
        carry_palette(self, packet);
    return error;
}

/* Reads on until `packet` is the one of that number. */
static bool demux_to(reader *self, int32_t number, AVPacket *packet, scrim_status *status)
{
    for (; self->demuxed <= number; self->demuxed++) {
        int error = demux_next(self, packet);
        if (error < 0) {
            self->demuxed = -1;
            return libav_fail(status, error, "cannot read it");
        }
    }
    return true;
}

/* Reading the first packet also makes the streams of a file with no header appear, in the order that the probe saw. */
static bool demux_from_top(reader *self, AVPacket *packet, scrim_status *status)
{
    self->demuxed = -1;
    if (!input_demux(self->file, self->source->index->container, status))
        return false;
    self->demuxed = 0;
    return demux_to(self, 0, packet, status);
}

/* Demuxers land only near where they are sent, so the wanted packet is recognised rather than assumed. */
static bool seek_from_key(reader *self, const index_key *key, int32_t number, AVPacket *packet)
{
    const media_index *index = self->source->index;
    const index_packet *wanted = &index->packets[number];
    int flags = index->container->flags;
    bool by_bytes = (flags & (AVFMT_TS_DISCONT | AVFMT_NOTIMESTAMPS)) && !(flags & AVFMT_NO_BYTE_SEEK);
    int64_t place = by_bytes ? index->packets[key->packet].position : key->timestamp;
    bool ambiguous = wanted->position < 0 || (number > 0 && wanted[-1].position == wanted->position);
    self->demuxed = -1;
    if (ambiguous || (by_bytes && place < 0) ||
        av_seek_frame(self->file->format, index->stream, place, by_bytes ? AVSEEK_FLAG_BYTE : AVSEEK_FLAG_BACKWARD) < 0)
        return false;
    while (demux_next(self, packet) >= 0 && packet->pos <= wanted->position)
        if (packet->pos == wanted->position && packet->size == wanted->size) {
            self->demuxed = number + 1;
            return true;
        }
    return false;
}

static bool read_demuxed(reader *self, int32_t number, AVPacket *packet, scrim_status *status)
{
    const media_index *index = self->source->index;
    bool fresh = !self->file->format;
    if (fresh && !demux_from_top(self, packet, status))
        return false;
    bool ahead = fresh || (self->demuxed >= 0 && number >= self->demuxed);
    if (ahead && number - self->demuxed <= READ_PAST_PACKETS)
        return demux_to(self, number, packet, status);
    const index_key *key = index_key_of(index, index->packets[number].frame);
    while (key + 1 < index->keys + index->key_count && key[1].packet <= number)
        key++;
    for (int back = 0; back < SEEK_TRIES && back <= key - index->keys; back++)
        if (seek_from_key(self, key - back, number, packet))
            return true;
    return demux_from_top(self, packet, status) && demux_to(self, number, packet, status);
}

bool reader_read(reader *self, int32_t number, AVPacket *packet, scrim_status *status)
{
    index_access access = self->source->index->access;
    av_packet_unref(packet);
    if (access == ACCESS_IMAGE)
        return read_image(self->source, number, packet, status);
    if (!self->file && !open_file(self, status))
        return false;
    return access == ACCESS_DIRECT ? read_direct(self, number, packet, status)
                                   : read_demuxed(self, number, packet, status);
}

void reader_finish(reader *self)
{
    input_close(self->file);
    av_buffer_pool_uninit(&self->buffers);
    free(self->palette);
    *self = (reader){0};
}
