#include "client/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/process.h"
#include "base/shared.h"

enum { CONNECT_SLICE_MS = 20, CONNECT_SLICES = 250, SILENCE_SECONDS = 15, LARGEST_STATE = 1 << 30 };
enum { OPCODE_TEXT = 1, OPCODE_BINARY = 2, OPCODE_CLOSE = 8, OPCODE_PING = 9, OPCODE_PONG = 10 };

bool socket_fail(scrim_status *status, const char *format, ...)
{
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&text, format, arguments);
    va_end(arguments);
    status_set(status, "%s", text.data);
    if (status)
        status->code = SCRIM_SYSTEM_ERROR;
    free(text.data);
    return false;
}

bool socket_address_parse(const char *text, socket_address *address, scrim_status *status)
{
    static const char name_bytes[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    const char *at = text + strspn(text, " \t");
    at += strncasecmp(at, "http://", 7) == 0 ? 7 : strncasecmp(at, "ws://", 5) == 0 ? 5 : 0;
    bool bracketed = *at == '[';
    const char *host = at + bracketed;
    size_t length = strspn(host, bracketed ? "0123456789abcdefABCDEF:." : name_bytes);
    bool good = length && length < sizeof address->host && (!bracketed || host[length] == ']');
    char *end = (char *)host + length + (good && bracketed);
    long port = *end == ':' ? strtol(end + 1, &end, 10) : 7400;
    if (!good || port < 1 || port > UINT16_MAX || (*end != '/' && end[strspn(end, " \t\r\n")]))
        return status_fail(status, "\"%s\" is not an address such as 127.0.0.1:7400 or http://rack:7400", text);
    snprintf(address->host, sizeof address->host, "%.*s", (int)length, host);
    snprintf(address->port, sizeof address->port, "%hu", (unsigned short)port);
    snprintf(address->authority, sizeof address->authority, "%.*s:%hu", (int)length + 2 * bracketed, at,
             (unsigned short)port);
    return true;
}

/* Returns an errno, or 0. */
static int connect_to(int line, const struct addrinfo *to, const atomic_bool *cancelled)
{
    if (connect(line, to->ai_addr, to->ai_addrlen) != 0 && errno != EINPROGRESS)
        return errno;
    int error = ETIMEDOUT;
    for (int i = 0; i < CONNECT_SLICES && !*cancelled; i++) {
        if (poll(&(struct pollfd){line, POLLOUT}, 1, CONNECT_SLICE_MS) <= 0)
            continue;
        getsockopt(line, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
        break;
    }
    fcntl(line, F_SETFL, 0);
    setsockopt(line, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){SILENCE_SECONDS}, sizeof(struct timeval));
    return error;
}

int socket_connect(const socket_address *address, const atomic_bool *cancelled, scrim_status *status)
{
    struct addrinfo *found;
    int line = -1,
        error = getaddrinfo(address->host, address->port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error) {
        socket_fail(status, "cannot find %s: %s", address->host, gai_strerror(error));
        return -1;
    }
    for (const struct addrinfo *each = found; each && line < 0; each = each->ai_next) {
        line = socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
        error = line < 0 ? errno : connect_to(line, each, cancelled);
        if (error && line >= 0)
            close(line);
        line = error ? -1 : line;
    }
    freeaddrinfo(found);
    errno = error;
    if (line < 0)
        status_set_errno(status, "cannot connect to %s", address->authority);
    return line;
}

static bool send_all(int line, const void *bytes, size_t size, bool more)
{
    for (const char *at = bytes; size;) {
        ssize_t sent = send(line, at, size, MSG_NOSIGNAL | (more ? MSG_MORE : 0));
        if (sent < 0 && errno != EINTR)
            return false;
        at += MAX(sent, 0);
        size -= (size_t)MAX(sent, 0);
    }
    return true;
}

static bool receive_all(int line, void *bytes, size_t size, scrim_status *status)
{
    for (char *at = bytes; size;) {
        ssize_t got = recv(line, at, size, 0);
        if (got < 0 && errno == EAGAIN)
            return socket_fail(status, "the server has been silent for %d seconds", SILENCE_SECONDS);
        if (!got || (got < 0 && errno != EINTR))
            return socket_fail(status, "the connection was lost");
        at += MAX(got, 0);
        size -= (size_t)MAX(got, 0);
    }
    return true;
}

static bool explain_refusal(int line, const char *head, const socket_address *address, scrim_status *status)
{
    static const char length_name[] = "Content-Length:";
    const char *length = strcasestr(head, length_name);
    char body[1024];
    size_t size = length ? strtoul(length + strlen(length_name), NULL, 10) : 0;
    json_t *reply = size < sizeof body && receive_all(line, body, size, NULL) ? json_loadb(body, size, 0, NULL) : NULL;
    const char *reason = json_string_value(json_object_get(reply, "error"));
    long code = text_starts_with(head, "HTTP/1.") ? strtol(head + strlen("HTTP/1.1"), NULL, 10) : 0;
    status_set(status, "%s refuses the link: %s", address->authority,
               reason && code != 404 ? reason : "it is not a Scrim that has one");
    if (status && code >= 500)
        status->code = SCRIM_SYSTEM_ERROR;
    json_decref(reply);
    return false;
}

/* The server's Sec-WebSocket-Accept is not checked: its welcome proves more. */
bool socket_handshake(int line, const socket_address *address, const char *token, scrim_status *status)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char key[21] = {0};
    process_random(key, sizeof key, NULL);
    for (size_t i = 0; i < sizeof key; i++)
        key[i] = (unsigned char)base64[key[i] % 64];
    char *request =
        text_format("GET " LINK_PATH " HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %.21sA==\r\n%s%s%s\r\n",
                    address->authority, (const char *)key, token ? "Authorization: Bearer " : "", token ? token : "",
                    token ? "\r\n" : "");
    send_all(line, request, strlen(request), false); /* if it fails, so will reading */
    free(request);
    char head[4096] = "";
    for (size_t size = 0; size < sizeof head - 1 && (size < 4 || !text_equal(head + size - 4, "\r\n\r\n")); size++)
        if (!receive_all(line, head + size, 1, status))
            return false;
    return text_starts_with(head, "HTTP/1.1 101") || explain_refusal(line, head, address, status);
}

bool socket_write(int line, const link_message *message)
{
    unsigned char prefix[LINK_LONGEST_PREFIX];
    const size_t prefix_size = link_message_prefix(message, true, prefix);
    return send_all(line, prefix, prefix_size, message->size > 0) &&
           send_all(line, message->data, message->size, false);
}

static bool read_frame(int line, int *opcode, link_message *frame, scrim_status *status)
{
    unsigned char start[2], length[8];
    if (!receive_all(line, start, sizeof start, status))
        return false;
    size_t length_bytes = start[1] == 127 ? 8 : start[1] == 126 ? 2 : 0;
    if (!receive_all(line, length, length_bytes, status))
        return false;
    uint64_t size = length_bytes ? 0 : start[1];
    for (size_t i = 0; i < length_bytes; i++)
        size = size << 8 | length[i];
    if ((start[0] & 0xF0) != 0x80 || start[1] > 127 || size > LARGEST_STATE)
        return socket_fail(status, "the server sent a frame that is fragmented, masked or too large");
    unsigned char *bytes = shared_create(size + 1, NULL);
    *opcode = start[0] & 0x0F;
    *frame = (link_message){LINK_TEXT, .data = bytes, .size = size, .owner = bytes};
    if (receive_all(line, bytes, size, status))
        return true;
    shared_release(bytes);
    return false;
}

bool socket_read(int line, link_message *message, scrim_status *status)
{
    link_message frame = {0};
    int opcode = OPCODE_PONG;
    while (opcode == OPCODE_PONG) {
        shared_release(frame.owner);
        if (!read_frame(line, &opcode, &frame, status))
            return false;
    }
    *message = frame;
    message->kind = opcode == OPCODE_PING ? LINK_PONG : LINK_TEXT;
    if (opcode == OPCODE_TEXT || opcode == OPCODE_PING ||
        (opcode == OPCODE_BINARY && link_message_parse(frame.data, frame.size, message, NULL))) {
        message->owner = frame.owner;
        return true;
    }
    shared_release(frame.owner);
    return socket_fail(status,
                       opcode == OPCODE_CLOSE ? "the server closed the link" : "the server sent a malformed frame");
}
