/* Pixels in memory, in the form in which they were decoded. Rows run from the top. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PICTURE_MAX_SIDE 16384

typedef enum picture_format {
    PICTURE_RGBA8,     /* one plane of R, G, B, A bytes */
    PICTURE_YUV,       /* planes Y, Cb, Cr, and alpha unless `opaque`; see picture_yuv */
    PICTURE_BC1,       /* one plane of 4x4 DXT1 blocks (HAP); a row of the plane is a row of blocks */
    PICTURE_BC3,       /* DXT5 blocks (HAP Alpha) */
    PICTURE_BC3_YCOCG, /* DXT5 blocks of scaled YCoCg (HAP Q) */
    PICTURE_TEXTURE,   /* no planes: a result that the `gl` back end has left on the GPU */
} picture_format;

typedef enum picture_matrix { MATRIX_BT709, MATRIX_BT601, MATRIX_BT2020 } picture_matrix;

typedef struct picture_yuv {
    int depth;            /* 8 is a byte a sample; 9 to 16 is the low bits of a native uint16_t */
    int shift_x, shift_y; /* 0 or 1: chroma has ceil(size / 2^shift) samples */
    bool cosited_x;       /* halved chroma lies on the even luma columns, as in most video, not between two */
    bool full_range;      /* of Y, Cb and Cr; alpha is always full */
    picture_matrix matrix;
} picture_yuv;

/* A picture is a shared block (base/shared.h) and does not change while more than one holds it, so while you hold one,
 * the same address means the same pixels. Whoever made it may refill it once shared_is_sole() again. */
typedef struct picture {
    picture_format format;
    int width, height;
    bool opaque; /* every alpha is 1. In RGBA8 the alpha bytes are then 255 */
    picture_yuv yuv;
    uint8_t *planes[4]; /* at least PICTURE_PADDING bytes past the end of each may be read */
    ptrdiff_t strides[4];
} picture;

#define PICTURE_PADDING 16

/* A picture of any format but YUV and TEXTURE, with its rows packed and its pixels unset. */
picture *picture_create(picture_format format, int width, int height);
/* The bytes of the packed plane that picture_create() makes. */
size_t picture_packed_size(picture_format format, int width, int height);
/* Sets `opaque` from the pixels of an RGBA8 picture. */
void picture_find_opacity(picture *self);

/* Pictures that are refilled instead of freed, so that a steady stream allocates nothing. Its zero value is empty.
 * One thread takes from it; any thread may release what was taken. */
typedef struct picture_pool {
    picture **pictures;
    size_t count, capacity;
} picture_pool;

/* A reference to a picture that nobody else is using. Idle pictures of another shape are freed on the way. */
picture *picture_pool_take(picture_pool *pool, picture_format format, int width, int height);
void picture_pool_finish(picture_pool *pool);
