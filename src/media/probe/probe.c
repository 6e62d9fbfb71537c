#include "media/probe.h"

#include <libavutil/intreadwrite.h>
#include <math.h>

#include "base/file.h"
#include "base/headroom.h"
#include "base/path.h"
#include "base/shared.h"
#include "color/peaks.h"
#include "media/excerpt.h"
#include "plan/sound.h"
#include "probe/orientation.h"
#include "probe/scan.h"
#include "probe/shortfall.h"
#include "read/image.h"
#include "read/reader.h"
#include "video/convert.h"
#include "video/decoder.h"
#include "video/hap.h"

#define PEEK_PACKETS 64
#define MAX_PIXEL_ASPECT 16
#define MAX_SAMPLE_RATE 768000

typedef struct indexed_asset {
    asset facts;
    media_index index;
} indexed_asset;

/* What the header of a picture says. */
typedef struct peeked {
    bool seen;
    int width, height;
    enum AVPixelFormat format;
    AVRational pixel_aspect;
    signal_tags signal;
} peeked;

static void note_header(const AVCodecContext *context)
{
    peeked *header = context->opaque;
    if (!header->seen && context->pix_fmt != AV_PIX_FMT_NONE)
        *header = (peeked){true,
                           context->width,
                           context->height,
                           context->pix_fmt,
                           context->sample_aspect_ratio,
                           {context->color_trc, context->color_primaries}};
}

/* A decoder asks for memory once it has read the header. Refusing saves the work of decoding. */
static int refuse_buffer(AVCodecContext *context, AVFrame *frame, int flags)
{
    (void)frame, (void)flags;
    note_header(context);
    return AVERROR_EXIT;
}

static bool peek_from_key(const asset *made, const index_key *key, AVCodecContext *context, scrim_status *status)
{
    const peeked *header = context->opaque;
    reader packets = {.source = made};
    AVPacket *packet = libav_must(av_packet_alloc());
    AVFrame *frame = libav_must(av_frame_alloc());
    int32_t end = MIN(key->packet + PEEK_PACKETS, made->index->packet_count);
    bool read = true;
    for (int32_t number = key->packet; number < end && read && !header->seen; number++) {
        read = reader_read(&packets, number, packet, status);
        packet->flags &= ~AV_PKT_FLAG_DISCARD;
        if (read && avcodec_send_packet(context, packet) >= 0 && avcodec_receive_frame(context, frame) >= 0)
            note_header(context);
    }
    av_frame_free(&frame);
    av_packet_free(&packet);
    reader_finish(&packets);
    return read;
}

static void describe_signal(asset *made, const AVStream *video, signal_tags tags)
{
    if (tags.transfer == AVCOL_TRC_UNSPECIFIED)
        tags.transfer = made->index->parameters->color_trc;
    if (tags.primaries == AVCOL_PRI_UNSPECIFIED)
        tags.primaries = made->index->parameters->color_primaries;
    if (tags.transfer == AVCOL_TRC_SMPTE2084)
        peaks_find(made, video, &tags);
    made->tone_map = tone_map_create(&tags);
}

/* Fills in the size, pixel aspect, opacity and tone map from the first picture's header. `video` may be null. */
static bool describe_pictures(asset *made, media_index *index, const AVStream *video, scrim_status *status)
{
    peeked header = {0};
    AVCodecContext *context = decoder_context_create(index);
    context->opaque = &header;
    context->get_buffer2 = refuse_buffer;
    int error = avcodec_open2(context, NULL, NULL);
    bool read = error >= 0 ? peek_from_key(made, index->keys, context, status)
                           : libav_fail(status, error, "cannot start its decoder");
    avcodec_free_context(&context);
    if (!read)
        return false;
    made->codec = avcodec_get_name(index->codec->id);
    if (!header.seen)
        return status_fail(status, "its %s picture is damaged, too large, or of a kind that cannot be decoded",
                           made->codec);
    const uint64_t frame_bytes = (uint64_t)header.width * (uint64_t)header.height * 4;
    if (!convert_check_size(header.width, header.height, status) || !headroom_has(frame_bytes, status))
        return false;

    made->width = header.width;
    made->height = header.height;
    made->opaque = !convert_may_have_alpha(header.format);
    describe_signal(made, video, header.signal);
    AVRational aspect = index->parameters->sample_aspect_ratio;
    if (aspect.num <= 0)
        aspect = header.pixel_aspect;
    if (aspect.num > 0 && aspect.den > 0 && fabs(log(av_q2d(aspect))) <= log(MAX_PIXEL_ASPECT))
        made->pixel_aspect = rational_make(aspect.num, aspect.den);
    picture_format blocks;
    index->frame_bytes = hap_format_of(index->parameters->codec_tag, &blocks)
                             ? picture_packed_size(blocks, made->width, made->height)
                             : convert_picture_bytes(header.format, made->width, made->height);
    return true;
}

/* Many stills have an alpha channel that they do not use, and an opaque one hides what lies under it. */
static bool find_whether_opaque(asset *made, scrim_status *status)
{
    const picture *still = excerpt_frame(made, 0, status);
    made->opaque = still && still->opaque;
    shared_release(still);
    return still;
}

/* Whether a PNG file has that chunk, whole. */
static bool png_has(const AVPacket *png, const char *name)
{
    for (int64_t at = 8; at + 12 <= png->size; at += 12 + (int64_t)AV_RB32(png->data + at))
        if (memcmp(png->data + at + 4, name, 4) == 0)
            return true;
    return false;
}

/* Describes a still, or a sequence by its first file. `animated` is set for a PNG file that is really a video. */
static bool probe_image(asset *made, media_index *index, const input *file, bool *animated, scrim_status *status)
{
    AVPacket *packet = libav_must(av_packet_alloc());
    bool read = image_read(file, packet, status);
    if (read) {
        made->orientation = orientation_from_image(packet->data, (size_t)packet->size);
        bool png = index->codec->id == AV_CODEC_ID_PNG;
        *animated = png && made->kind == ASSET_STILL && png_has(packet, "acTL");
        read = !png || png_has(packet, "IEND") || libav_fail(status, AVERROR_EOF, "cannot read it");
    }
    av_packet_free(&packet);
    if (!read || *animated)
        return read;
    index->independent = true;
    index->packet_count = 1;
    index->parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    index->parameters->codec_id = index->codec->id;
    return describe_pictures(made, index, NULL, status);
}

static const AVCodec *choose_decoder(const AVStream *video)
{
    /* FFmpeg's own VP8 and VP9 decoders are faster, but leave out the alpha. */
    enum AVCodecID id = video->codecpar->codec_id;
    const AVDictionaryEntry *alpha = av_dict_get(video->metadata, "alpha_mode", NULL, 0);
    const AVCodec *with_alpha = NULL;
    if (alpha && text_equal(alpha->value, "1") && (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9))
        with_alpha = avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
    return with_alpha ? with_alpha : avcodec_find_decoder(id);
}

static bool describe_video(asset *made, media_index *index, const input *file, scan *found, scrim_status *status)
{
    const AVStream *video = found->video;
    index->stream = video->index;
    index->codec = choose_decoder(video);
    if (!index->codec)
        return status_fail(status, "there is no decoder for its video codec (%s, tagged %s)",
                           avcodec_get_name(video->codecpar->codec_id), av_fourcc2str(video->codecpar->codec_tag));
    avcodec_parameters_copy(index->parameters, video->codecpar);
    if (video->sample_aspect_ratio.num > 0)
        index->parameters->sample_aspect_ratio = video->sample_aspect_ratio;
    size_t size = 0;
    const uint8_t *matrix = av_stream_get_side_data(video, AV_PKT_DATA_DISPLAYMATRIX, &size);
    if (size >= 9 * sizeof(int32_t))
        made->orientation = orientation_from_matrix((const int32_t *)matrix);
    if (!scan_to_index(found, made, index, status) || !describe_pictures(made, index, video, status))
        return false;
    index->video_start = found->video_start;

    const AVDictionaryEntry *brand = av_dict_get(file->format->metadata, "major_brand", NULL, 0);
    bool image_format = input_is(file, "gif,apng") || (brand && text_equal(brand->value, "avif"));
    made->kind = image_format && made->frame_count == 1 ? ASSET_STILL : ASSET_VIDEO;
    return true;
}

static void describe_sound(asset *made, const scan *found)
{
    const AVCodecParameters *sound = found->sound->codecpar;
    double zero = found->video ? found->video_start : MAX(found->sound_start + found->sound_priming, 0);
    double seconds = found->sound_end - found->sound_padding - zero;
    if (!(seconds > 0 && seconds < MAX_MEDIA_SECONDS) || sound->ch_layout.nb_channels > SOUND_MAX_CHANNELS ||
        sound->sample_rate > MAX_SAMPLE_RATE)
        return;
    made->sound.channels = sound->ch_layout.nb_channels;
    made->sound.rate = sound->sample_rate;
    AVChannelLayout layout = sound->ch_layout;
    if (layout.order != AV_CHANNEL_ORDER_NATIVE)
        av_channel_layout_default(&layout, layout.nb_channels);
    made->sound.speakers = layout.order == AV_CHANNEL_ORDER_NATIVE ? layout.u.mask : 0;
    made->sound.duration = rational_make(llround(seconds * sound->sample_rate), sound->sample_rate);
}

static bool probe_container(asset *made, media_index *index, input *file, scrim_status *status)
{
    scan found = {0};
    if (!input_demux(file, NULL, status))
        return false;
    index->file_size = file->size;
    index->container = file->format->iformat;
    bool done =
        scan_container(&found, file, status) && (!found.video || describe_video(made, index, file, &found, status));
    if (done && found.sound)
        describe_sound(made, &found);
    if (done && found.sound && !found.video) {
        made->kind = ASSET_SOUND;
        made->frame_count = 0;
        made->codec = avcodec_get_name(found.sound->codecpar->codec_id);
        done =
            made->sound.channels > 0 || status_fail(status, "its sound is empty, or has too many channels or samples");
    }
    if (done)
        shortfall_describe(made, file);
    ARRAY_FREE(found.packets);
    return done;
}

static bool probe_file(asset *made, media_index *index, scrim_status *status)
{
    static const index_key only_key = {0};
    input *file = input_open(made->path, status);
    if (!file)
        return false;
    bool done = true, container = true;
    index->codec = image_codec(file, made->path);
    if (index->codec) {
        made->kind = ASSET_STILL;
        made->frame_count = index->key_count = 1;
        index->keys = &only_key;
        container = false;
        done = probe_image(made, index, file, &container, status);
    }
    done = done && (!container || probe_container(made, index, file, status));
    input_close(file);
    return done && (made->kind != ASSET_STILL || made->opaque || find_whether_opaque(made, status));
}

typedef struct members {
    const name_pattern *pattern;
    ARRAY(index_key) keys;
} members;

static void note_member(void *context, const char *name)
{
    members *found = context;
    int64_t number;
    if (pattern_matches(found->pattern, name, &number))
        ARRAY_PUSH(found->keys, (index_key){.timestamp = number});
}

static int compare_members(const void *a, const void *b)
{
    return COMPARE(((const index_key *)a)->timestamp, ((const index_key *)b)->timestamp);
}

static bool index_members(asset *made, media_index *index, members *found, scrim_status *status)
{
    if (found->keys.count == 0)
        return status_fail(status, "there is no such file, and no numbered file that matches it");
    ARRAY_SORT(found->keys, compare_members);
    int64_t lowest = found->keys.items[0].timestamp;
    made->frame_count = ARRAY_LAST(found->keys).timestamp - lowest + 1;
    if (made->frame_count > INT32_MAX)
        return status_fail(status, "the numbers of its files are too far apart for a sequence");
    index_key *keys = shared_attach(made, found->keys.count * sizeof *keys);
    ARRAY_EACH (member, found->keys) {
        keys[index->key_count] =
            (index_key){member->timestamp, index->key_count, (int32_t)(member->timestamp - lowest)};
        index->key_count++;
    }
    index->keys = keys;
    return true;
}

static bool probe_sequence(asset *made, media_index *index, scrim_status *status)
{
    members found = {.pattern = &index->pattern};
    char *folder = path_folder(made->path);
    bool listed = folder_list(folder, note_member, &found, status) && index_members(made, index, &found, status);
    free(folder);
    ARRAY_FREE(found.keys);
    if (!listed)
        return false;

    made->kind = ASSET_SEQUENCE;
    char *first = pattern_path(&index->pattern, index->keys[0].timestamp);
    input *file = input_open(first, status);
    index->codec = file ? image_codec(file, first) : NULL;
    bool animated = false;
    bool done = file && (index->codec ? probe_image(made, index, file, &animated, status)
                                      : status_fail(status, "it is not a still picture in a format that Scrim reads"));
    if (done)
        made->opaque = index->codec->id == AV_CODEC_ID_MJPEG; /* in other formats, any later file may have alpha */
    else
        status_set_prefix(status, "%s", path_name(first));
    input_close(file);
    free(first);
    return done;
}

static void finish_asset(void *block)
{
    shared_release(((indexed_asset *)block)->facts.tone_map);
    avcodec_parameters_free(&((indexed_asset *)block)->index.parameters);
}

const asset *media_probe(const char *path, scrim_status *status)
{
    indexed_asset *block = shared_create(sizeof *block, finish_asset);
    asset *made = &block->facts;
    media_index *index = &block->index;
    *made = (asset){.path = shared_attach_text(block, path),
                    .pixel_aspect = {1, 1},
                    .time_unit = {1, 1},
                    .sound.duration = {0, 1},
                    .index = index};
    index->parameters = libav_must(avcodec_parameters_alloc());
    bool numbered = pattern_find(made->path, &index->pattern) && !file_stamp_of(path).exists;
    if (numbered ? probe_sequence(made, index, status) : probe_file(made, index, status))
        return made;
    shared_release(block);
    return NULL;
}
