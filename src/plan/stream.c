#include "plan/stream.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

const char *const stream_preset_names[] = {"ultrafast", "superfast", "veryfast", "faster", "fast", "medium", NULL};

const char *const camera_format_names[CAMERA_FORMAT_COUNT + 1] = {"auto",  "yuyv",  "uyvy",  "nv12", "yuv420",
                                                                  "rgb24", "bgr24", "mjpeg", "h264", "grey"};

/* FFmpeg has many more, among them ones that write files. */
static const char *const beginnings[] = {
    [STREAM_SRT] = "srt://", [STREAM_RTMP] = "rtmp://", [STREAM_RTMPS] = "rtmps://",
    [STREAM_UDP] = "udp://", [STREAM_RTSP] = "rtsp://", [STREAM_CAMERA] = "/dev/"};

bool stream_address_equal(const stream_address *a, const stream_address *b)
{
    return text_equal(a->whole, b->whole) && a->listens == b->listens;
}

bool camera_mode_equal(const camera_mode *a, const camera_mode *b)
{
    return a->resolution[0] == b->resolution[0] && a->resolution[1] == b->resolution[1] && a->fps == b->fps &&
           a->format == b->format;
}

static bool copy_trimmed(const char *text, stream_address *address, scrim_status *status)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    if (length >= sizeof address->whole)
        return status_fail(status, "must be shorter than %zu bytes", sizeof address->whole);
    for (size_t i = 0; i < length; i++)
        if (iscntrl((unsigned char)text[i]))
            return status_fail(status, "must be one line of plain text");
    memcpy(address->whole, text, length);
    return true;
}

static bool read_protocol(stream_address *address, bool sending, scrim_status *status)
{
    for (stream_protocol each = 0; each <= (sending ? STREAM_UDP : STREAM_CAMERA); each++) {
        if (strncasecmp(address->whole, beginnings[each], strlen(beginnings[each])) == 0) {
            memcpy(address->whole, beginnings[each], strlen(beginnings[each]));
            address->protocol = each;
            return true;
        }
    }
    return status_fail(status, "must begin with srt://, rtmp://, rtmps://%s",
                       sending ? " or udp://" : ", udp:// or rtsp://, or be a camera such as /dev/video0");
}

static bool has_option(const char *whole, const char *option)
{
    for (const char *at = strchr(whole, '?'); at; at = strchr(at + 1, '&'))
        if (text_starts_with(at + 1, option))
            return true;
    return false;
}

static bool is_host(const char *text, size_t length, bool bracketed)
{
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)text[i]) && !strchr(bracketed ? ":.%-_" : ".-_", text[i]))
            return false;
    return length < STREAM_HOST_BYTES;
}

static bool is_port(const char *text, const char *end)
{
    char *after;
    long port = strtol(text + 1, &after, 10);
    return text[0] == ':' && isdigit((unsigned char)text[1]) && after == end && port > 0 && port <= UINT16_MAX;
}

/* USER:PASSWORD@HOST:PORT, split as FFmpeg splits it. */
static bool read_host(stream_address *address, scrim_status *status)
{
    const char *beginning = beginnings[address->protocol];
    const char *start = address->whole + strlen(beginning), *end = start + strcspn(start, "/?#");
    for (const char *at = start; at < end; at++)
        start = *at == '@' ? at + 1 : start;
    bool bracketed = *start == '[';
    const char *host = start + bracketed;
    size_t length = strcspn(host, bracketed ? "]/?#" : ":/?#");
    if (!is_host(host, length, bracketed) || (bracketed && host[length] != ']') || (!length && !address->listens))
        return status_fail(status, "must have a host's name or address after %s", beginning);
    const char *port = host + length + bracketed;
    bool needs_port = address->protocol == STREAM_SRT || address->protocol == STREAM_UDP;
    if ((needs_port || port < end) && !is_port(port, end))
        return status_fail(status, "must have a port from 1 to 65535, as in %sHOST:9000", beginning);
    memcpy(address->host, host, length);
    snprintf(address->shown, sizeof address->shown, "%s%.*s", beginning, (int)(end - start), start);
    return true;
}

bool stream_address_read(const char *text, bool sending, bool listen, stream_address *address, scrim_status *status)
{
    *address = (stream_address){0};
    if (!copy_trimmed(text, address, status) || !read_protocol(address, sending, status))
        return false;
    stream_protocol protocol = address->protocol;
    bool either_way = protocol == STREAM_SRT || protocol == STREAM_RTMP;
    address->listens = either_way ? listen || (protocol == STREAM_SRT && has_option(address->whole, "mode=listener"))
                                  : protocol == STREAM_UDP && !sending;
    if (listen && !address->listens)
        return status_fail(status, "must begin with srt:// or rtmp:// if `listen` is true");
    if (protocol != STREAM_CAMERA)
        return read_host(address, status);
    memcpy(address->shown, address->whole, sizeof address->shown);
    return !strstr(address->whole, "/..") || status_fail(status, "a camera must be in /dev");
}
