#include "link/wire.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/shared.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(link_pose) == 48, "the wire's layout is memory's");

typedef struct binary_header {
    int32_t kind;
    uint32_t zero;
    uint64_t subject, ticket;
} binary_header;

static void free_text(void *block)
{
    free(*(char **)block);
}

link_message link_message_of_text(text_buffer *text)
{
    size_t size = text->size;
    char **owner = shared_create(sizeof *owner, free_text);
    *owner = text_take(text);
    return (link_message){LINK_TEXT, .data = (unsigned char *)*owner, .size = size, .owner = owner};
}

bool link_message_parse(const void *bytes, size_t size, link_message *message, scrim_status *status)
{
    binary_header header;
    if (size < sizeof header)
        return status_fail(status, "a binary message begins with a header of %zu bytes", sizeof header);
    memcpy(&header, bytes, sizeof header);
    *message = (link_message){header.kind, header.subject, header.ticket,
                              .data = (const unsigned char *)bytes + sizeof header, .size = size - sizeof header};
    return header.kind > LINK_TEXT || status_fail(status, "a binary message's kind is at least 1");
}

/* A client's masking key is zero. Masking keeps a web page from choosing the bytes that a proxy sees, which a program
 * can do anyway, and would cost a copy of every picture. */
size_t link_message_prefix(const link_message *message, bool masked, unsigned char prefix[LINK_LONGEST_PREFIX])
{
    bool binary = message->kind > LINK_TEXT;
    uint64_t size = (binary ? LINK_HEADER_BYTES : 0) + message->head_size + message->size;
    int length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    unsigned char *at = prefix;
    *at++ = 0x80 | (binary ? 0x2 : message->kind == LINK_TEXT ? 0x1 : 0xA);
    *at++ = (unsigned char)((masked ? 0x80 : 0) | (length_bytes == 8 ? 127 : length_bytes ? 126 : size));
    while (length_bytes--)
        *at++ = (unsigned char)(size >> 8 * length_bytes);
    if (masked)
        at = mempcpy(at, &(uint32_t){0}, 4);
    if (binary)
        at = mempcpy(at, &(binary_header){message->kind, 0, message->subject, message->ticket}, LINK_HEADER_BYTES);
    at = mempcpy(at, message->head, message->head_size);
    return (size_t)(at - prefix);
}

static size_t weight(const link_message *message)
{
    return sizeof *message + message->size;
}

static void drop_older(link_queue *self, const link_message *newer)
{
    for (size_t i = self->waiting.count; i-- > self->first;) {
        link_message *each = &self->waiting.items[i];
        if (each->kind != newer->kind || each->subject != newer->subject || each->ticket)
            continue;
        self->bytes -= weight(each);
        shared_release(each->owner);
        memmove(each, each + 1, (--self->waiting.count - i) * sizeof *each);
        return;
    }
}

void link_queue_push(link_queue *self, link_message message)
{
    if (message.kind != LINK_TEXT && !message.ticket)
        drop_older(self, &message);
    if (self->first > self->waiting.count / 2) {
        self->waiting.count -= self->first;
        memmove(self->waiting.items, self->waiting.items + self->first, self->waiting.count * sizeof message);
        self->first = 0;
    }
    self->bytes += weight(&message);
    ARRAY_PUSH(self->waiting, message);
}

bool link_queue_is_empty(const link_queue *self)
{
    return self->first == self->waiting.count;
}

bool link_queue_pop(link_queue *self, link_message *message)
{
    if (link_queue_is_empty(self))
        return false;
    *message = self->waiting.items[self->first++];
    self->bytes -= weight(message);
    return true;
}

void link_queue_finish(link_queue *self)
{
    for (link_message each; link_queue_pop(self, &each);)
        shared_release(each.owner);
    free(self->waiting.items);
    *self = (link_queue){0};
}

bool link_transform_is_finite(const scrim_link_transform *transform)
{
    bool finite = true;
    for (int i = 0; i < 3; i++)
        finite &= isfinite(transform->position[i]) && isfinite(transform->rotation[i]) && isfinite(transform->scale[i]);
    return finite;
}
