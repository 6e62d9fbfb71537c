/* What both ends of a link share: messages, their queues and their framing. docs/link-protocol.md is the reference. */
#pragma once

#include <scrim/link.h>

#include "base/memory.h"
#include "doc/json.h"

#define LINK_PATH "/api/link"

enum { LINK_VERSION = 1, LINK_LARGEST_TEXT = 64 << 20, LINK_LARGEST_MESSAGE = 256 << 20 };

/* The first two have no number on the wire. A binary message has one of the others. */
typedef enum link_kind {
    LINK_PONG = -1,
    LINK_TEXT = 0,
    LINK_TRANSFORMS = 1,
    LINK_PIXELS, /* this and the rest are those of link/blobs.h */
    LINK_MESH,
    LINK_RECEIPT,
    LINK_WANT_PIXELS,
    LINK_WANT_MESH,
    LINK_VIEWPORT,
} link_kind;

typedef struct link_message {
    int32_t kind;
    uint64_t subject; /* what it is about, such as an entity's key */
    uint64_t ticket;  /* of a binary request. One without is a stream: only the newest of a kind and subject counts */

    /* Sent one after the other, so that a large block needs no copying. On arrival all of it is at `data`. */
    unsigned char head[48];
    size_t head_size;
    const unsigned char *data;
    size_t size;
    const void *owner; /* a reference to the shared block that keeps `data` alive, or null */
} link_message;

/* Takes over the text, and leaves the buffer empty. */
link_message link_message_of_text(text_buffer *text);
/* Reads the header of a binary message, and borrows the rest. */
bool link_message_parse(const void *bytes, size_t size, link_message *message, scrim_status *status);

enum { LINK_HEADER_BYTES = 24, LINK_LONGEST_PREFIX = 14 + LINK_HEADER_BYTES + 48 };
/* Writes all that goes before `data`, from the WebSocket frame's header on, and returns its size. */
size_t link_message_prefix(const link_message *message, bool masked, unsigned char prefix[LINK_LONGEST_PREFIX]);

/* Oldest first. Its zero value is empty. */
typedef struct link_queue {
    ARRAY(link_message) waiting;
    size_t first, bytes;
} link_queue;

/* Takes over the reference. A stream's message goes to the end, and the last of its kind and subject is dropped. */
void link_queue_push(link_queue *self, link_message message);
bool link_queue_pop(link_queue *self, link_message *message);
bool link_queue_is_empty(const link_queue *self);
void link_queue_finish(link_queue *self);

enum { LINK_POSE_ENDED = 1, LINK_POSE_YOURS = 2 };

/* An item of LINK_TRANSFORMS, as it is on the wire. */
typedef struct link_pose {
    uint64_t key;
    uint32_t flags;
    scrim_link_transform transform;
} link_pose;

bool link_transform_is_finite(const scrim_link_transform *transform);

/* Appends JSON with no line break or tab, several times as quickly as doc_json_write(). */
void link_json_write(text_buffer *out, const json_t *value);
void link_json_write_text(text_buffer *out, const char *text, size_t size);
void link_json_write_whole(text_buffer *out, int64_t number);
/* Like json_equal(), but 1 is 1.0, and null pointers are equal. */
bool link_json_same(const json_t *a, const json_t *b);
