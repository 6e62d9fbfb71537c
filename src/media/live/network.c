#include "live/network.h"

#include <arpa/inet.h>

enum { TS_DATAGRAM_BYTES = 7 * 188, UDP_BUFFER_BYTES = 8 << 20 };

static bool is_rtmp(const stream_address *address)
{
    return address->protocol == STREAM_RTMP || address->protocol == STREAM_RTMPS;
}

const char *network_container(const stream_address *address)
{
    return address->protocol == STREAM_RTSP ? "rtsp" : is_rtmp(address) ? "flv" : "mpegts";
}

static bool is_multicast(const char *host)
{
    struct in_addr four;
    struct in6_addr six;
    return (inet_pton(AF_INET, host, &four) == 1 && IN_MULTICAST(ntohl(four.s_addr))) ||
           (inet_pton(AF_INET6, host, &six) == 1 && IN6_IS_ADDR_MULTICAST(&six));
}

static void choose_udp_options(const stream_address *address, bool sending, AVDictionary **options)
{
    av_dict_set_int(options, "buffer_size", UDP_BUFFER_BYTES, 0);
    if (sending) {
        av_dict_set_int(options, "pkt_size", TS_DATAGRAM_BYTES, 0);
        return;
    }
    av_dict_set(options, "fifo_size", "0", 0);          /* the caller does nothing but read */
    if (*address->host && !is_multicast(address->host)) /* or FFmpeg would listen on every interface */
        av_dict_set(options, "localaddr", address->host, 0);
}

/* What the address's own query says overrides these. */
static AVDictionary *choose_options(const stream_address *address, bool sending)
{
    static const char *const allowed[] = {
        [STREAM_SRT] = "srt", [STREAM_RTMP] = "rtmp,tcp", [STREAM_RTMPS] = "rtmps,tls,tcp", [STREAM_UDP] = "udp"};
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", allowed[address->protocol], 0);
    if (address->protocol == STREAM_UDP) {
        choose_udp_options(address, sending, &options);
    } else if (is_rtmp(address)) {
        av_dict_set_int(&options, "listen", address->listens, 0);
        av_dict_set_int(&options, "rw_timeout", NETWORK_CONNECT_NS / 1000, 0); /* for a caller that says nothing */
        av_dict_set(&options, "tcp_nodelay", "1", 0);
        av_dict_set(&options, "tls_verify", "1", 0);
    } else if (address->listens) {
        av_dict_set(&options, "mode", "listener", 0);
    }
    return options;
}

bool network_fail(scrim_status *status, int error, const char *if_timed_out)
{
    if (error == AVERROR_EXIT || error == AVERROR(ETIMEDOUT))
        return status_fail(status, "%s", if_timed_out);
    if (error == AVERROR_EOF || error == AVERROR(EIO) || error == AVERROR(EPIPE) || error == AVERROR_UNKNOWN)
        return status_fail(status, "the connection has ended");
    return status_fail(status, "%s", av_err2str(error));
}

/* FFmpeg has one code for many causes. */
static const char *likely_causes(const stream_address *address)
{
    if (address->protocol == STREAM_UDP)
        return address->listens ? "the address is not this machine's" : "the host is unknown";
    if (address->protocol == STREAM_SRT)
        return address->listens ? "the host is unknown, or the passphrase or another option is not valid"
                                : "nothing answers, or the passphrase or another option is refused";
    if (address->listens)
        return "what called is not an RTMP client";
    return address->protocol == STREAM_RTMPS
               ? "the host is unknown, its certificate is not trusted, or it refuses the key"
               : "the host is unknown, or it refuses the key";
}

AVIOContext *network_open(lifeline *line, bool sending, scrim_status *status)
{
    const stream_address *address = line->job.address;
    AVDictionary *options = choose_options(address, sending);
    AVIOContext *io = NULL;
    lifeline_allow(line, address->listens ? 0 : NETWORK_CONNECT_NS);
    int error = avio_open2(&io, address->whole, sending ? AVIO_FLAG_WRITE : AVIO_FLAG_READ,
                           &(AVIOInterruptCB){lifeline_must_give_up, line}, &options);
    av_dict_free(&options);
    if (error == AVERROR(EIO) || error == AVERROR(EPERM) || error == AVERROR_UNKNOWN)
        status_set(status, "%s", likely_causes(address));
    else if (error < 0)
        network_fail(status, error, "it does not answer");
    return io;
}
