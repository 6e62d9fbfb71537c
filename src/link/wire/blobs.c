#include "link/blobs.h"

#include <assert.h>
#include <string.h>

#include "base/shared.h"

static_assert(sizeof(blob_head) == 32, "the wire's layout is memory's");

enum { TEXT_ALIGNMENT = 8, POINT_BYTES = 12, UV_BYTES = 8, TRIANGLE_BYTES = 12 };

bool blob_parse(const link_message *message, blob *parsed, scrim_status *status)
{
    *parsed = (blob){.text = ""};
    if (message->size < sizeof parsed->head)
        return status_fail(status, "a message of kind %d has a head of %zu bytes", message->kind, sizeof parsed->head);
    memcpy(&parsed->head, message->data, sizeof parsed->head);
    const char *text = (const char *)message->data + sizeof parsed->head;
    const size_t bytes = parsed->head.text_bytes, left = message->size - sizeof parsed->head;
    if (bytes > left || bytes % TEXT_ALIGNMENT || (bytes && text[bytes - 1]))
        return status_fail(status, "a message's text must be padded with zeros to a multiple of %d bytes",
                           TEXT_ALIGNMENT);
    parsed->payload = (const unsigned char *)text + bytes;
    parsed->size = left - bytes;
    if (!bytes)
        return true;
    const size_t length = strlen(text);
    parsed->text = text;
    parsed->group = length + 1 < bytes && text[length + 1] ? text + length + 1 : NULL;
    return (text_is_utf8(text, length) && (!parsed->group || text_is_utf8(parsed->group, strlen(parsed->group)))) ||
           status_fail(status, "a message's text must be UTF-8");
}

static void *take_block(blob_pool *pool, size_t size)
{
    for (size_t i = 0; pool && i < COUNT_OF(pool->blocks); i++) {
        if (pool->blocks[i] && !shared_is_sole(pool->blocks[i]))
            continue;
        if (!pool->blocks[i] || pool->sizes[i] != size) {
            shared_release(pool->blocks[i]);
            pool->blocks[i] = shared_create(size, NULL);
            pool->sizes[i] = size;
        }
        return shared_retain(pool->blocks[i]);
    }
    return shared_create(size, NULL);
}

size_t blob_pool_lent(const blob_pool *pool)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(pool->blocks); i++)
        count += pool->blocks[i] && !shared_is_sole(pool->blocks[i]);
    return count;
}

void blob_pool_finish(blob_pool *pool)
{
    for (size_t i = 0; i < COUNT_OF(pool->blocks); i++)
        shared_release(pool->blocks[i]);
    *pool = (blob_pool){0};
}

link_message blob_message_bare(link_kind kind, uint64_t subject, blob_head head)
{
    link_message message = {kind, subject, .head_size = sizeof head};
    memcpy(message.head, &head, sizeof head);
    return message;
}

link_message blob_message(link_kind kind, uint64_t subject, const blob *from, blob_pool *pool, unsigned char **payload)
{
    const char *text = from->text ? from->text : "", *group = from->group ? from->group : "";
    const size_t texts = *text ? strlen(text) + strlen(group) + 2 : 0;
    blob_head head = from->head;
    head.text_bytes = (uint32_t)((texts + TEXT_ALIGNMENT - 1) / TEXT_ALIGNMENT * TEXT_ALIGNMENT);
    link_message message = blob_message_bare(kind, subject, head);
    message.size = head.text_bytes + from->size;
    unsigned char *block = take_block(pool, message.size);
    memset(block, 0, head.text_bytes);
    if (texts)
        memcpy(mempcpy(block, text, strlen(text) + 1), group, strlen(group) + 1);
    message.owner = message.data = block;
    if (payload)
        *payload = block + head.text_bytes;
    return message;
}

static size_t within_limit(uint64_t bytes, scrim_status *status)
{
    if (bytes <= BLOB_LARGEST_PAYLOAD)
        return bytes;
    status_set(status, "%llu MiB is over the link's limit of %d MiB", (unsigned long long)(bytes + 0xFFFFF) >> 20,
               BLOB_LARGEST_PAYLOAD >> 20);
    return 0;
}

static size_t bytes_a_pixel(int32_t format)
{
    return format == SCRIM_RGB8 ? 3 : 4;
}

size_t blob_pixel_bytes(int64_t width, int64_t height, int32_t format, scrim_status *status)
{
    if (width < 1 || height < 1 || width > BLOB_LONGEST_SIDE || height > BLOB_LONGEST_SIDE)
        status_set(status, "the width and the height must be from 1 to %d, not %lld x %lld", BLOB_LONGEST_SIDE,
                   (long long)width, (long long)height);
    else if (format < SCRIM_RGBA8 || format > SCRIM_RGB8)
        status_set(status, "the format must be 0 (RGBA8), 1 (BGRA8) or 2 (RGB8), not %d", format);
    else
        return within_limit((uint64_t)(width * height) * bytes_a_pixel(format), status);
    return 0;
}

scrim_pixels blob_pixels(const blob_head *head, const void *payload)
{
    const size_t stride = head->counts[0] * bytes_a_pixel(head->format);
    return (scrim_pixels){sizeof(scrim_pixels),
                          (int32_t)head->counts[0],
                          (int32_t)head->counts[1],
                          head->format,
                          (int32_t)stride,
                          head->flags & BLOB_BOTTOM_UP,
                          payload,
                          stride * head->counts[1]};
}

/* Pixels are moved as little-endian words. */
static uint32_t swap_red_and_blue(uint32_t pixel)
{
    return (pixel & 0xFF00FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16;
}

/* One of the two formats is RGBA8. */
static void convert_row(const unsigned char *restrict from, int32_t from_format, unsigned char *restrict to,
                        int32_t to_format, size_t width)
{
    uint32_t pixel;
    if (from_format == SCRIM_RGB8) {
        for (size_t x = 0; x < width; x++) {
            pixel = from[3 * x] | (uint32_t)from[3 * x + 1] << 8 | (uint32_t)from[3 * x + 2] << 16 | 0xFF000000;
            memcpy(to + 4 * x, &pixel, sizeof pixel);
        }
    } else if (to_format == SCRIM_RGB8) {
        for (size_t x = 0; x < width; x++)
            memcpy(to + 3 * x, from + 4 * x, 3);
    } else {
        for (size_t x = 0; x < width; x++) {
            memcpy(&pixel, from + 4 * x, sizeof pixel);
            pixel = swap_red_and_blue(pixel);
            memcpy(to + 4 * x, &pixel, sizeof pixel);
        }
    }
}

void blob_pixels_write(const scrim_pixels *from, const blob_head *head, unsigned char *to)
{
    assert(from->format == head->format || from->format == SCRIM_RGBA8 || head->format == SCRIM_RGBA8);
    const size_t width = (size_t)from->width, height = (size_t)from->height,
                 packed = width * bytes_a_pixel(head->format);
    const bool flips = from->bottom_up != !!(head->flags & BLOB_BOTTOM_UP);
    for (size_t y = 0; y < height; y++) {
        const unsigned char *row =
            (const unsigned char *)from->data + (flips ? height - 1 - y : y) * (size_t)from->stride;
        if (from->format == head->format)
            memcpy(to + y * packed, row, packed);
        else
            convert_row(row, from->format, to + y * packed, head->format, width);
    }
}

size_t blob_mesh_bytes(const blob_head *head, scrim_status *status)
{
    const uint64_t each =
        POINT_BYTES + (head->flags & BLOB_NORMALS ? POINT_BYTES : 0) + (head->flags & BLOB_UVS ? UV_BYTES : 0);
    if (head->counts[0] && head->counts[1])
        return within_limit(head->counts[0] * each + (uint64_t)head->counts[1] * TRIANGLE_BYTES, status);
    status_set(status, "the mesh has no %s", head->counts[1] ? "vertices" : "triangles");
    return 0;
}

blob_head blob_mesh_head(const scrim_mesh *shape)
{
    return (blob_head){BLOB_PAYLOAD | (shape->normals ? BLOB_NORMALS : 0) | (shape->uvs ? BLOB_UVS : 0),
                       .counts = {shape->vertex_count, shape->triangle_count}};
}

scrim_mesh blob_mesh(const blob_head *head, const void *payload)
{
    const size_t count = head->counts[0];
    const char *normals = (const char *)payload + count * POINT_BYTES;
    const char *uvs = normals + (head->flags & BLOB_NORMALS ? count * POINT_BYTES : 0);
    const char *triangles = uvs + (head->flags & BLOB_UVS ? count * UV_BYTES : 0);
    return (scrim_mesh){sizeof(scrim_mesh),
                        head->counts[0],
                        head->counts[1],
                        payload,
                        normals < uvs ? (const void *)normals : NULL,
                        uvs < triangles ? (const void *)uvs : NULL,
                        (const void *)triangles};
}

void blob_mesh_write(const scrim_mesh *from, unsigned char *to)
{
    const size_t count = from->vertex_count;
    to = mempcpy(to, from->positions, count * POINT_BYTES);
    if (from->normals)
        to = mempcpy(to, from->normals, count * POINT_BYTES);
    if (from->uvs)
        to = mempcpy(to, from->uvs, count * UV_BYTES);
    memcpy(to, from->triangles, (size_t)from->triangle_count * TRIANGLE_BYTES);
}
