#include "plan/picture.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/shared.h"

static size_t packed_stride(picture_format format, int width)
{
    assert(format != PICTURE_YUV && format != PICTURE_TEXTURE);
    if (format == PICTURE_RGBA8)
        return (size_t)width * 4;
    return (size_t)((width + 3) / 4) * (format == PICTURE_BC1 ? 8 : 16);
}

size_t picture_packed_size(picture_format format, int width, int height)
{
    return packed_stride(format, width) * (size_t)(format == PICTURE_RGBA8 ? height : (height + 3) / 4);
}

static void free_plane(void *block)
{
    free(((picture *)block)->planes[0]);
}

picture *picture_create(picture_format format, int width, int height)
{
    assert(width > 0 && height > 0 && width <= PICTURE_MAX_SIDE && height <= PICTURE_MAX_SIDE);
    size_t size = picture_packed_size(format, width, height);
    picture *made = shared_create(sizeof *made, free_plane);
    *made = (picture){.format = format,
                      .width = width,
                      .height = height,
                      .planes = {memory_aligned(size + PICTURE_PADDING)},
                      .strides = {(ptrdiff_t)packed_stride(format, width)}};
    memset(made->planes[0] + size, 0, PICTURE_PADDING);
    return made;
}

void picture_find_opacity(picture *self)
{
    assert(self->format == PICTURE_RGBA8);
    self->opaque = true;
    for (int y = 0; y < self->height && self->opaque; y++) {
        const uint8_t *row = self->planes[0] + y * self->strides[0];
        uint32_t all = UINT32_MAX, pixel;
        for (size_t x = 0; x < (size_t)self->width; x++) {
            memcpy(&pixel, row + 4 * x, sizeof pixel);
            all &= pixel;
        }
        self->opaque = ((const uint8_t *)&all)[3] == UINT8_MAX;
    }
}

picture *picture_pool_take(picture_pool *pool, picture_format format, int width, int height)
{
    for (size_t i = pool->count; i-- > 0;) {
        picture *idle = pool->pictures[i];
        if (!shared_is_sole(idle))
            continue;
        if (idle->format == format && idle->width == width && idle->height == height)
            return shared_retain(idle);
        shared_release(idle);
        pool->pictures[i] = pool->pictures[--pool->count];
    }
    pool->pictures = memory_grow(pool->pictures, &pool->capacity, pool->count + 1, sizeof *pool->pictures);
    pool->pictures[pool->count] = picture_create(format, width, height);
    return shared_retain(pool->pictures[pool->count++]);
}

void picture_pool_finish(picture_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        shared_release(pool->pictures[i]);
    free(pool->pictures);
    *pool = (picture_pool){0};
}
