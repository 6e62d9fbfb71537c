/* The binary messages that carry pixels, meshes and viewports. docs/link-protocol.md is the reference. */
#pragma once

#include "link/wire.h"

enum {
    BLOB_PAYLOAD = 1, /* the pixels or the mesh follow */
    BLOB_WANTED = 2,  /* the peer is being sent this entity's, whenever there is any */
    BLOB_YOURS = 4,
    BLOB_ENDED = 8, /* the component is gone, or the viewport is closed */
    BLOB_BOTTOM_UP = 16,
    BLOB_NORMALS = 32,
    BLOB_UVS = 64,
};

enum { BLOB_LONGEST_SIDE = 16384, BLOB_LARGEST_PAYLOAD = LINK_LARGEST_MESSAGE - (1 << 20), BLOB_MOST_VIEWPORTS = 8 };

/* A format that only a viewport can have, beside those of scrim/link.h. */
enum { BLOB_JPEG = 3 };

/* As it is on the wire. */
typedef struct blob_head {
    uint32_t flags, text_bytes;
    int64_t number;     /* from a peer, which entity it expects; from the server, a serial, or 0 for nothing */
    uint32_t counts[2]; /* width and height, or vertices and triangles */
    int32_t format;
    uint32_t zero;
} blob_head;

/* It borrows from its message. */
typedef struct blob {
    blob_head head;
    const char *text;  /* from a peer, an id; from the server, the reason for a failure. Otherwise empty */
    const char *group; /* or null */
    const unsigned char *payload;
    size_t size;
} blob;

bool blob_parse(const link_message *message, blob *parsed, scrim_status *status);

/* Blocks that are refilled instead of freed. Its zero value is empty. One thread takes from it. */
typedef struct blob_pool {
    void *blocks[3];
    size_t sizes[3];
} blob_pool;

/* How many of its blocks are in use. */
size_t blob_pool_lent(const blob_pool *pool);
void blob_pool_finish(blob_pool *pool);

/* A message with no data. */
link_message blob_message_bare(link_kind kind, uint64_t subject, blob_head head);
/* A message with the head and the texts of `from`, and room at `*payload` for its `size`. `pool` may be null. */
link_message blob_message(link_kind kind, uint64_t subject, const blob *from, blob_pool *pool, unsigned char **payload);

/* Checks a size and a format, and gives the bytes of its packed rows; or 0. */
size_t blob_pixel_bytes(int64_t width, int64_t height, int32_t format, scrim_status *status);
/* The packed pixels that a head describes. */
scrim_pixels blob_pixels(const blob_head *head, const void *payload);
/* Packs pixels at `to`, in the format and the order of rows of `head`. Their stride must be set. */
void blob_pixels_write(const scrim_pixels *from, const blob_head *head, unsigned char *to);

/* Checks the counts, and gives the bytes of a mesh's arrays; or 0. */
size_t blob_mesh_bytes(const blob_head *head, scrim_status *status);
blob_head blob_mesh_head(const scrim_mesh *shape);
/* The arrays are only as well aligned as `payload` is. */
scrim_mesh blob_mesh(const blob_head *head, const void *payload);
void blob_mesh_write(const scrim_mesh *from, unsigned char *to);
