/* The video packets of a network stream. */
#include "base/shared.h"
#include "live/network.h"
#include "live/sources.h"

/* Streams that turn up later are still found, so little need be read before the first packet. */
enum { HEADER_BYTES = 1 << 16 };

/* A sender that has been restarted may number its streams differently. */
static const int64_t loyalty_ns = 500 * NS_PER_MS;

typedef struct demuxer {
    lifeline *line;
    AVFormatContext *format;
    char *permit; /* the format's list of protocols, until it has been used */
    packet_coding *coding;
    int chosen;
    int64_t heard_ns; /* from the chosen stream */
} demuxer;

/* FFmpeg follows an RTSP server's redirection to any host, and has no option against it. It first calls this while it
 * makes its first connection, which has its own copy of the list by then. Emptying the list refuses it a second. */
static int on_wait(void *context)
{
    demuxer *self = context;
    if (self->permit)
        *self->permit = '\0';
    self->permit = NULL;
    return lifeline_must_give_up(self->line);
}

static bool open_format(demuxer *self, AVIOContext *io, scrim_status *status)
{
    const stream_address *address = self->line->job.address;
    const AVInputFormat *kind = av_find_input_format(network_container(address));
    if (!kind)
        return status_fail(status, "this FFmpeg was built without %s", network_container(address));
    AVFormatContext *format = self->format = libav_must(avformat_alloc_context());
    libav_confine(format);
    format->pb = io;
    format->interrupt_callback = (AVIOInterruptCB){on_wait, self};
    format->probesize = HEADER_BYTES;
    format->max_probe_packets = 1;
    AVDictionary *options = NULL;
    if (!io) {
        av_free(format->protocol_whitelist);
        format->protocol_whitelist = self->permit = libav_must(av_strdup("tcp"));
        av_dict_set(&options, "rtsp_transport", "tcp", 0); /* over UDP, the server would say where packets go */
        av_dict_set(&options, "allowed_media_types", "video", 0);
    }
    lifeline_allow(self->line, address->protocol == STREAM_UDP ? 0 : NETWORK_CONNECT_NS);
    int error = avformat_open_input(&self->format, io ? "" : address->whole, kind, &options);
    av_dict_free(&options);
    self->permit = NULL;
    if (error >= 0)
        return true;
    if (!io && error == AVERROR(EINVAL))
        return status_fail(status, "it points to another address, which Scrim does not follow");
    if (!io && error == AVERROR(EIO))
        return status_fail(status, "the host is unknown, or it has hung up");
    return network_fail(status, error, io ? "no picture arrives" : "it does not answer");
}

static void replace_extradata(AVCodecParameters *parameters, const uint8_t *bytes, size_t size)
{
    av_free(parameters->extradata);
    parameters->extradata = libav_must(av_mallocz(size + AV_INPUT_BUFFER_PADDING_SIZE));
    parameters->extradata_size = (int)size;
    memcpy(parameters->extradata, bytes, size);
}

/* Whether the packet is of the video that is shown. If so, brings the coding up to date. */
static bool follow(demuxer *self, const AVPacket *packet)
{
    const AVCodecParameters *stream = self->format->streams[packet->stream_index]->codecpar;
    bool other = !self->coding || packet->stream_index != self->chosen;
    if (stream->codec_type != AVMEDIA_TYPE_VIDEO ||
        (other && self->coding && clock_now_ns() - self->heard_ns < loyalty_ns))
        return false;
    self->chosen = packet->stream_index;
    self->heard_ns = clock_now_ns();
    size_t size;
    const uint8_t *header = av_packet_get_side_data(packet, AV_PKT_DATA_NEW_EXTRADATA, &size);
    if (other || header || stream->codec_id != self->coding->parameters->codec_id) {
        shared_release(self->coding);
        self->coding = packet_coding_create();
        avcodec_parameters_copy(self->coding->parameters, stream);
        if (header) /* the packet itself may be skipped */
            replace_extradata(self->coding->parameters, header, size);
    }
    return true;
}

static void read_packets(demuxer *self, packet_sink sink, scrim_status *status)
{
    AVPacket *packet = libav_must(av_packet_alloc());
    lifeline_allow(self->line, NETWORK_CONNECT_NS);
    for (bool good = true; good; av_packet_unref(packet)) {
        int error = av_read_frame(self->format, packet);
        if (lifeline_must_give_up(self->line))
            error = AVERROR_EXIT;
        if (error < 0 && error != AVERROR(EAGAIN)) {
            good = network_fail(status, error, "no picture arrives");
        } else if (error >= 0 && follow(self, packet)) {
            lifeline_allow(self->line, NETWORK_SILENCE_NS);
            good = sink.take(sink.context, packet, self->coding, status);
        }
    }
    av_packet_free(&packet);
}

void demuxer_run(lifeline *line, packet_sink sink, scrim_status *status)
{
    bool connects_itself = line->job.address->protocol == STREAM_RTSP;
    AVIOContext *io = connects_itself ? NULL : network_open(line, false, status);
    demuxer self = {line};
    if ((io || connects_itself) && open_format(&self, io, status))
        read_packets(&self, sink, status);
    avformat_close_input(&self.format);
    avio_closep(&io);
    shared_release(self.coding);
}
