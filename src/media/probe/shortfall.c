#include "probe/shortfall.h"

#include <inttypes.h>
#include <libavutil/intreadwrite.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"
#include "read/index.h"

#define SLACK_BYTES 8 /* some writers count a chunk's own header, or leave out its padding */
#define SLACK_SECONDS 0.25
#define OPEN_CHUNK_SIZE 0x7FFF0000 /* from here up, what a writer to a pipe puts in place of a size */
#define EBML_SEGMENT 0x18538067
#define MAX_HEADER_ITEMS 64

static double seconds_in_header(const input *file)
{
    const AVFormatContext *format = file->format;
    if (format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE)
        return 0;
    if (format->duration > 0) /* some containers count from before their first frame */
        return (double)(format->duration - MAX(format->start_time, 0)) / AV_TIME_BASE;
    double seconds = 0;
    for (unsigned i = 0; i < format->nb_streams; i++)
        seconds = MAX(seconds, (double)format->streams[i]->duration * av_q2d(format->streams[i]->time_base));
    return seconds;
}

static int64_t end_of_segment(const input *file)
{
    uint8_t head[12];
    int64_t at = 0;
    for (int i = 0; i < MAX_HEADER_ITEMS && input_read(file, at, head, sizeof head, NULL); i++) {
        int name_bytes = 8 - av_log2(head[0]);
        if (name_bytes > 4)
            break;
        int size_bytes = 8 - av_log2(head[name_bytes]);
        uint64_t unknown = (UINT64_C(1) << 7 * size_bytes) - 1;
        uint64_t size = AV_RB64(head + name_bytes) >> (64 - 8 * size_bytes) & unknown;
        if (size == unknown)
            break;
        at += name_bytes + size_bytes + (int64_t)size;
        if (AV_RB32(head) == EBML_SEGMENT)
            return at;
    }
    return 0;
}

/* A large AVI file is a row of RIFF chunks. */
static int64_t end_of_chunks(const input *file)
{
    uint8_t head[8];
    int64_t end = 0;
    while (input_read(file, end, head, sizeof head, NULL)) {
        uint32_t size = memcmp(head, "RIFF", 4) == 0   ? AV_RL32(head + 4)
                        : memcmp(head, "FORM", 4) == 0 ? AV_RB32(head + 4)
                                                       : 0;
        if (size == 0 || size >= OPEN_CHUNK_SIZE)
            break;
        end += (int64_t)sizeof head + size;
    }
    return end;
}

static int64_t end_of_asf(const input *file)
{
    static const uint8_t file_properties[] = {0xA1, 0xDC, 0xAB, 0x8C, 0x47, 0xA9, 0xCF, 0x11};
    uint8_t head[48];
    int64_t at = 30;
    for (int i = 0; i < MAX_HEADER_ITEMS && input_read(file, at, head, sizeof head, NULL); i++) {
        if (memcmp(head, file_properties, sizeof file_properties) == 0)
            return (int64_t)(AV_RL64(head + 40) & INT64_MAX);
        at += AV_RL32(head + 16);
    }
    return 0;
}

static int64_t end_of_samples(const input *file)
{
    int64_t end = 0;
    for (unsigned i = 0; i < file->format->nb_streams; i++) {
        AVStream *stream = file->format->streams[i];
        const AVIndexEntry *last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
        if (last && last->pos < INT64_MAX - INT32_MAX)
            end = MAX(end, last->pos + last->size);
    }
    return end;
}

/* Where there is a size it is better evidence than a time, which may be that of a track that Scrim does not play. */
static const struct {
    const char *containers;
    int64_t (*declared_bytes)(const input *file); /* 0 if the writer left it open */
} sized[] = {
    {"matroska", end_of_segment},
    {"avi,wav,aiff", end_of_chunks},
    {"asf", end_of_asf},
    {"mov", end_of_samples},
};

/* QuickTime's tables list even the frames that are missing. */
static double held_seconds(const asset *made, const input *file)
{
    if (made->kind == ASSET_SOUND)
        return rational_to_double(made->sound.duration);
    int64_t frames = made->frame_count;
    for (int32_t i = 0; i < made->index->packet_count; i++) {
        const index_packet *packet = &made->index->packets[i];
        if (packet->frame != NO_FRAME && packet->position > file->size - packet->size)
            frames = MIN(frames, packet->frame);
    }
    return (double)(made->starts ? made->starts[frames] : frames) * rational_to_double(made->time_unit);
}

void shortfall_describe(asset *made, const input *file)
{
    int64_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(sized); i++)
        if (input_is(file, sized[i].containers))
            bytes = sized[i].declared_bytes(file);
    double held = held_seconds(made, file), declared_seconds = seconds_in_header(file);
    bool lacks_bytes = bytes - SLACK_BYTES > file->size;
    bool lacks_time = held + SLACK_SECONDS < declared_seconds &&
                      (lacks_bytes || (input_is(file, "mxf,flv,mp3") &&
                                       rational_to_double(made->sound.duration) + SLACK_SECONDS < declared_seconds));
    if (!lacks_bytes && !lacks_time)
        return;
    /* FFmpeg scales an AVI file's length to what is left of it. */
    char *message =
        lacks_time && !input_is(file, "avi")
            ? text_format("the file is cut short: it stops at %.2f s of %.2f s", held, declared_seconds)
            : text_format("the file is cut short: the last %" PRId64 " of its %" PRId64 " bytes are missing",
                          bytes - file->size, bytes);
    made->shortfall = shared_attach_text(made, message);
    free(message);
}
