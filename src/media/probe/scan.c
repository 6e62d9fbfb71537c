#include "probe/scan.h"

#include <libavutil/intreadwrite.h>
#include <math.h>

#define MAX_PACKETS (1 << 24) /* three days at 60 frames a second */
#define MAX_PACKET_BYTES (1 << 30)
#define MAX_TIMESTAMP (INT64_C(1) << 52)
#define MAX_STREAM_GAP_SECONDS 10

static bool is_described(const AVStream *stream)
{
    const AVCodecParameters *codec = stream->codecpar;
    if (codec->codec_type == AVMEDIA_TYPE_AUDIO)
        return codec->sample_rate > 0 && codec->ch_layout.nb_channels > 0;
    return codec->codec_type != AVMEDIA_TYPE_VIDEO || codec->codec_id != AV_CODEC_ID_NONE;
}

/* This decodes, so it is for files whose header does not say what they hold. */
static void discover_streams(AVFormatContext *format)
{
    bool described = format->nb_streams > 0 && !(format->ctx_flags & AVFMTCTX_NOHEADER);
    for (unsigned i = 0; i < format->nb_streams; i++)
        described &= is_described(format->streams[i]);
    if (described)
        return;
    format->fps_probe_size = 0;
    avformat_find_stream_info(format, NULL);
}

/* The first that is marked as the default, or else the first. Cover art is not video. */
static AVStream *choose_stream(const AVFormatContext *format, enum AVMediaType type)
{
    AVStream *best = NULL;
    for (unsigned i = 0; i < format->nb_streams; i++) {
        AVStream *stream = format->streams[i];
        if (stream->codecpar->codec_type != type || (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) ||
            stream->time_base.num <= 0 || stream->time_base.den <= 0 ||
            (type == AVMEDIA_TYPE_AUDIO && !is_described(stream)))
            continue;
        if (!best || (stream->disposition & ~best->disposition & AV_DISPOSITION_DEFAULT))
            best = stream;
    }
    return best;
}

static int64_t sane_time(int64_t time)
{
    return time > -MAX_TIMESTAMP && time < MAX_TIMESTAMP ? time : AV_NOPTS_VALUE;
}

static void note_video(scan *found, const AVPacket *packet, const AVIndexEntry *entry)
{
    bool listed = entry && entry->pos == packet->pos;
    found->direct &= packet->side_data_elems == 0;
    ARRAY_PUSH(found->packets, (scanned_packet){.position = packet->pos,
                                                .shown_at = sane_time(packet->pts),
                                                .decoded_at = sane_time(packet->dts),
                                                .duration = MAX(sane_time(packet->duration), 0),
                                                .size = listed ? entry->size : packet->size,
                                                .key = packet->flags & AV_PKT_FLAG_KEY,
                                                .hidden = packet->flags & AV_PKT_FLAG_DISCARD});
}

static void note_sound(scan *found, int64_t start, int64_t duration)
{
    double tick = av_q2d(found->sound->time_base);
    double from = sane_time(start) != AV_NOPTS_VALUE ? (double)start * tick
                  : isfinite(found->sound_end)       ? found->sound_end
                                                     : 0;
    found->sound_start = MIN(found->sound_start, from);
    found->sound_end = MAX(found->sound_end, from + (double)MAX(sane_time(duration), 0) * tick);
}

/* What an encoder put before and after the sound is not part of it. */
static void note_sound_packet(scan *found, const AVPacket *packet)
{
    const AVCodecParameters *codec = found->sound->codecpar;
    size_t size = 0;
    const uint8_t *trim = av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, &size);
    double before = size >= 8 ? AV_RL32(trim) : 0, after = size >= 8 ? AV_RL32(trim + 4) : 0;
    if (!isfinite(found->sound_start))
        found->sound_priming = (before > 0 ? before : codec->initial_padding) / codec->sample_rate;
    found->sound_padding += after / codec->sample_rate;
    note_sound(found, packet->pts, packet->duration);
}

/* QuickTime's tables say all that is needed, but FFmpeg tells when a packet is shown only by reading it. So it is left
 * to read, and the payload that it asks for is not fetched. */
static const AVIndexEntry *hollow_next_packet(const scan *found, input *file, AVIndexEntry *copy)
{
    const AVIndexEntry *entry = avformat_index_get_entry(found->video, (int)found->packets.count);
    bool usable = entry && entry->pos >= 0 && entry->pos < INT64_MAX - MAX_PACKET_BYTES;
    *copy = usable ? *entry : (AVIndexEntry){.pos = -1};
    file->hollow_from = copy->pos;
    file->hollow_to = copy->pos + copy->size;
    return copy;
}

static bool read_packets(scan *found, input *file, bool hollow, scrim_status *status)
{
    AVPacket *packet = libav_must(av_packet_alloc());
    while (found->packets.count <= MAX_PACKETS) {
        AVIndexEntry copy;
        const AVIndexEntry *entry = hollow ? hollow_next_packet(found, file, &copy) : NULL;
        if (av_read_frame(file->format, packet) < 0)
            break;
        if (found->video && packet->stream_index == found->video->index && packet->size > 0)
            note_video(found, packet, entry);
        else if (found->sound && packet->stream_index == found->sound->index)
            note_sound_packet(found, packet);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    file->hollow_to = 0;
    if (file->io->error < 0 && file->io->error != AVERROR_EOF)
        return libav_fail(status, file->io->error, "cannot read it");
    return found->packets.count <= MAX_PACKETS || status_fail(status, "it has more than %d frames", MAX_PACKETS);
}

/* A broadcast stream's clock may start again anywhere, as where two recordings are joined. */
static void close_clock_jumps(scan *found)
{
    int64_t limit = (int64_t)(MAX_STREAM_GAP_SECONDS / av_q2d(found->video->time_base));
    int64_t shift = 0, before = AV_NOPTS_VALUE, step = 0, latest = INT64_MIN;
    ARRAY_EACH (packet, found->packets) {
        if (packet->shown_at == AV_NOPTS_VALUE)
            continue;
        if (packet->decoded_at != AV_NOPTS_VALUE) {
            int64_t moved = before == AV_NOPTS_VALUE ? 0 : packet->decoded_at - before;
            if (moved < 0 || (step > 0 && moved > limit + step))
                shift = latest + step - packet->shown_at;
            else if (moved > 0)
                step = moved;
            before = packet->decoded_at;
        }
        packet->shown_at += shift;
        latest = MAX(latest, packet->shown_at);
    }
}

AVStream *scan_sound_stream(const input *file)
{
    if (!input_is(file, "mov,gif,apng"))
        discover_streams(file->format);
    return choose_stream(file->format, AVMEDIA_TYPE_AUDIO);
}

bool scan_container(scan *found, input *file, scrim_status *status)
{
    AVFormatContext *format = file->format;
    bool quicktime = input_is(file, "mov");
    AVStream *sound = scan_sound_stream(file), *video = choose_stream(format, AVMEDIA_TYPE_VIDEO);
    *found = (scan){video, sound, .direct = quicktime, .sound_start = INFINITY, .sound_end = -INFINITY};
    if (!video && !sound)
        return status_fail(status, "it holds neither pictures nor sound");

    bool sound_is_known =
        sound && sound->duration > 0 && (quicktime || (!video && input_is(file, "wav,w64,aiff,flac")));
    if (sound_is_known)
        note_sound(found, sound->start_time, sound->duration);
    if (sound_is_known && !video)
        return true;
    for (unsigned i = 0; i < format->nb_streams; i++)
        if (format->streams[i] != video && (format->streams[i] != sound || sound_is_known))
            format->streams[i]->discard = AVDISCARD_ALL;

    bool hollow = quicktime && video;
    if (hollow) {
        format->flags |= AVFMT_FLAG_NOPARSE | AVFMT_FLAG_NOFILLIN;
        file->io->direct = 1;
    } else if (video && video->codecpar->codec_id != AV_CODEC_ID_H264 &&
               video->codecpar->codec_id != AV_CODEC_ID_HEVC) {
        format->flags |= AVFMT_FLAG_GENPTS; /* its guesses are right only where frames are reordered in the old way */
    }
    if (!read_packets(found, file, hollow, status))
        return false;
    if (video && input_is(file, "mpegts,mpeg"))
        close_clock_jumps(found);
    return true;
}
