#include "link/frames.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

#include "base/file.h"
#include "base/headroom.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "link/wire.h"

enum { FINAL_BIT = 0x80, RESERVED_BITS = 0x70, OPCODE_BITS = 0x0F, MASK_BIT = 0x80, LONGEST_CONTROL = 125 };
enum { SLICE_MS = 100, SLICES_A_PING = 20, PINGS_MISSED = 6, LINGER_MS = 250 };
enum { KEPT_BYTES = 40 << 20 }; /* so that a stream of pictures up to 4K reuses its room */

typedef struct frame_head {
    bool final;
    int opcode;
    uint64_t size;
    unsigned char mask[4];
} frame_head;

static int port_of(int line, int (*name_of)(int, struct sockaddr *, socklen_t *), char host[NI_MAXHOST])
{
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char digits[NI_MAXSERV];
    int64_t port;
    const bool known = name_of(line, (struct sockaddr *)&address, &size) == 0 &&
                       getnameinfo((struct sockaddr *)&address, size, host, NI_MAXHOST, digits, sizeof digits,
                                   NI_NUMERICHOST | NI_NUMERICSERV) == 0;
    return known && text_to_int(digits, &port) ? (int)port : -1;
}

static int far_name(int line, struct sockaddr *address, socklen_t *size)
{
    return getpeername(line, address, size);
}

static int near_name(int line, struct sockaddr *address, socklen_t *size)
{
    return getsockname(line, address, size);
}

/* CivetWeb does not tell a connection's descriptor, but only one of this process has both of its ends. */
static void consider_descriptor(void *context, const char *name)
{
    frame_reader *self = context;
    const struct mg_request_info *wanted = mg_get_request_info(self->connection);
    char host[NI_MAXHOST];
    int64_t line;
    if (text_to_int(name, &line) && port_of((int)line, near_name, host) == wanted->server_port &&
        port_of((int)line, far_name, host) == wanted->remote_port &&
        strncmp(host, wanted->remote_addr, sizeof wanted->remote_addr - 1) == 0)
        self->line = (int)line;
}

bool frames_begin(frame_reader *self, struct mg_connection *connection, const atomic_bool *broken,
                  const atomic_bool *listening)
{
    *self = (frame_reader){connection, broken, listening, .line = -1};
    folder_list("/dev/fd", consider_descriptor, self, NULL);
    return self->line >= 0;
}

/* The count of bytes; 0 if none came within a slice; or -1 if the peer has gone. */
static ssize_t receive_some(const frame_reader *self, void *bytes, size_t size)
{
    ssize_t got = recv(self->line, bytes, size, MSG_DONTWAIT);
    if (got < 0 && errno == EAGAIN && poll(&(struct pollfd){self->line, POLLIN}, 1, SLICE_MS) > 0)
        got = recv(self->line, bytes, size, MSG_DONTWAIT);
    return got > 0 ? got : got < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

static bool receive(const frame_reader *self, unsigned char *bytes, size_t size)
{
    for (int silent = 0; size;) {
        const ssize_t got = *self->broken || !*self->listening ? -1 : receive_some(self, bytes, size);
        silent = got ? 0 : silent + 1;
        if (got < 0 || silent > PINGS_MISSED * SLICES_A_PING)
            return false;
        if (silent && silent % SLICES_A_PING == 0)
            mg_websocket_write(self->connection, MG_WEBSOCKET_OPCODE_PING, "", 0);
        bytes += got;
        size -= (size_t)got;
    }
    return true;
}

static bool read_head(const frame_reader *self, frame_head *head, scrim_status *status)
{
    unsigned char start[2], length[8];
    if (!receive(self, start, sizeof start))
        return false;
    const size_t brief = start[1] & ~MASK_BIT, length_bytes = brief == 127 ? 8 : brief == 126 ? 2 : 0;
    *head = (frame_head){start[0] & FINAL_BIT, start[0] & OPCODE_BITS, length_bytes ? 0 : brief};
    if (!receive(self, length, length_bytes) || !receive(self, head->mask, start[1] & MASK_BIT ? sizeof head->mask : 0))
        return false;
    for (size_t i = 0; i < length_bytes; i++)
        head->size = head->size << 8 | length[i];
    return !(start[0] & RESERVED_BITS) || status_fail(status, "a frame uses an extension, and none was agreed");
}

static bool read_payload(const frame_reader *self, const frame_head *head, unsigned char *bytes)
{
    uint32_t key, word;
    memcpy(&key, head->mask, sizeof key);
    if (!receive(self, bytes, head->size))
        return false;
    const size_t size = key ? head->size : 0, whole = size - size % sizeof word;
    for (size_t at = 0; at < whole; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        word ^= key;
        memcpy(bytes + at, &word, sizeof word);
    }
    for (size_t at = whole; at < size; at++)
        bytes[at] ^= head->mask[at - whole];
    return true;
}

static bool obey_control(const frame_reader *self, const frame_head *head, scrim_status *status)
{
    unsigned char payload[LONGEST_CONTROL];
    if (head->size > sizeof payload)
        return status_fail(status, "a control frame can have at most %d bytes", LONGEST_CONTROL);
    if (!read_payload(self, head, payload))
        return false;
    if (head->opcode == MG_WEBSOCKET_OPCODE_PING)
        mg_websocket_write(self->connection, MG_WEBSOCKET_OPCODE_PONG, (const char *)payload, head->size);
    return head->opcode != MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE;
}

static bool add_fragment(frame_reader *self, const frame_head *head, scrim_status *status)
{
    const size_t most = self->is_text ? LINK_LARGEST_TEXT : LINK_LARGEST_MESSAGE;
    if (head->size > most - self->size)
        return status_fail(status, "a %smessage can have at most %zu MiB", self->is_text ? "text " : "", most >> 20);
    const size_t wanted = self->size + head->size;
    if (!self->message || wanted > self->capacity) {
        const size_t capacity = CLAMP(2 * self->size, wanted, most);
        if (!headroom_has(2 * (uint64_t)capacity, status)) /* with the copy that the show will keep */
            return status_prefix(status, "a message is too large for this machine");
        self->message = memory_resize(self->message, capacity);
        self->capacity = capacity;
    }
    const bool read = read_payload(self, head, self->message + self->size);
    self->size = wanted;
    return read;
}

bool frames_read_message(frame_reader *self, scrim_status *status)
{
    status->code = 0;
    self->size = 0;
    if (self->capacity > KEPT_BYTES) {
        free(self->message);
        self->message = NULL;
    }
    frame_head head;
    for (bool begun = false; read_head(self, &head, status);) {
        if (head.opcode >= MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE) {
            if (!obey_control(self, &head, status))
                return false;
            continue;
        }
        if (begun && head.opcode)
            return status_fail(status, "a message begins before the last has ended");
        if (!begun && head.opcode != MG_WEBSOCKET_OPCODE_TEXT && head.opcode != MG_WEBSOCKET_OPCODE_BINARY)
            return status_fail(status, "a message is neither text nor binary");
        self->is_text = begun ? self->is_text : head.opcode == MG_WEBSOCKET_OPCODE_TEXT;
        begun = true;
        if (!add_fragment(self, &head, status))
            return false;
        if (head.final)
            return true;
    }
    return false;
}

/* A peer that is still sending could lose the reason for a refusal if the connection closed under it. */
void frames_end(frame_reader *self)
{
    char unwanted[1 << 16];
    const int64_t deadline_ns = clock_now_ns() + LINGER_MS * NS_PER_MS;
    shutdown(self->line, SHUT_WR);
    while (clock_now_ns() < deadline_ns && receive_some(self, unwanted, sizeof unwanted) >= 0)
        continue;
    shutdown(self->line, SHUT_RD);
    free(self->message);
}
