#include "cpu/source.h"

#include <math.h>
#include <string.h>

#include "luma.h"

static yuv_factors factors_of(const picture_yuv *yuv)
{
    const luma_shares shares = luma_shares_of(yuv->matrix);
    const double red = shares.red, green = shares.green, blue = shares.blue;
    const double white = 255.0 * 32 * 65536, full = white / (65536 - (65536 >> yuv->depth));
    const double luma = yuv->full_range ? full : white / (219 << 8),
                 chroma = yuv->full_range ? full : white / (224 << 8);

    yuv_factors by = {.luma = lround(luma),
                      .red_cr = lround(chroma * 2 * (1 - red)),
                      .green_cb = lround(chroma * 2 * (1 - blue) * blue / green),
                      .green_cr = lround(chroma * 2 * (1 - red) * red / green),
                      .blue_cb = lround(chroma * 2 * (1 - blue)),
                      .alpha = lround(full)};
    /* The 16 rounds to the nearest code. Neutral chroma cancels exactly, so that greys stay grey. */
    const int offset = 16 - (yuv->full_range ? 0 : by.luma / 16);
    by.red_offset = offset - by.red_cr / 2;
    by.green_offset = offset + by.green_cb / 2 + by.green_cr / 2;
    by.blue_offset = offset - by.blue_cb / 2;
    return by;
}

source source_make(const picture *pixels, alpha_mode alpha)
{
    source made = {.pixels = pixels, .form = alpha == ALPHA_PREMULTIPLIED ? FORM_PREMULTIPLIED : FORM_STRAIGHT};
    if (pixels->opaque || alpha == ALPHA_IGNORE || pixels->format == PICTURE_BC1 || pixels->format == PICTURE_BC3_YCOCG)
        made.form = FORM_OPAQUE;
    if (pixels->format == PICTURE_YUV)
        made.factors = factors_of(&pixels->yuv);
    return made;
}

static void copy_strip(const picture *from, const strip *part)
{
    for (int row = 0; row < MIN(STRIP_HEIGHT, from->height - part->y); row++)
        memcpy(part->out + row * part->stride,
               from->planes[0] + (part->y + row) * from->strides[0] + part->x * sizeof(texel),
               (size_t)part->width * sizeof(texel));
}

void source_decode(const source *from, const kernels *run, const strip *part)
{
    for (int done = 0; done < part->width; done += STRIP_MAX_WIDTH) {
        const strip piece = {part->x + done, part->y, MIN(part->width - done, STRIP_MAX_WIDTH), part->out + done,
                             part->stride};
        if (from->pixels->format == PICTURE_RGBA8)
            copy_strip(from->pixels, &piece);
        else if (from->pixels->format == PICTURE_YUV)
            run->decode_yuv(from->pixels, &from->factors, &piece);
        else
            run->decode_blocks(from->pixels, &piece);
    }
}

static void prefetch_rows(const picture *from, int plane, int top, int rows, int left_byte, int right_byte)
{
    const uint8_t *row = from->planes[plane] + top * from->strides[plane];
    for (; rows > 0; rows--, row += from->strides[plane])
        prefetch_bytes(row + left_byte, right_byte - left_byte);
}

void source_prefetch(const source *from, int left, int right, int y)
{
    const picture *pixels = from->pixels;
    const int rows = MIN(STRIP_HEIGHT, pixels->height - y);
    if (rows <= 0)
        return;
    if (pixels->format == PICTURE_RGBA8) {
        prefetch_rows(pixels, 0, y, rows, left * 4, right * 4);
    } else if (pixels->format == PICTURE_YUV) {
        const int size = pixels->yuv.depth == 8 ? 1 : 2;
        for (int plane = 0; plane < (pixels->opaque ? 3 : 4); plane++) {
            const int across = plane % 3 ? pixels->yuv.shift_x : 0, down = plane % 3 ? pixels->yuv.shift_y : 0;
            prefetch_rows(pixels, plane, y >> down, rows >> down, (left >> across) * size, (right >> across) * size);
        }
    } else {
        const int size = pixels->format == PICTURE_BC1 ? 8 : 16;
        prefetch_rows(pixels, 0, y / 4, 1, left / 4 * size, right / 4 * size);
    }
}
