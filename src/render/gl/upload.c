#include "gl/upload.h"

#include <string.h>

#include "gl/device.h"

/* A picture goes up in bands of this size, so that a huge one needs no huge buffer. */
enum { BUFFER_BYTES = 4 << 20 };

typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));

static void weave_words(uint8_t *out, u16x8 a, u16x8 b)
{
    const u16x8 woven[2] = {__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
                            __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
    memcpy(out, woven, sizeof woven);
}

static u8x16 first_bytes(u8x16 a, u8x16 b)
{
    return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/* Chroma's two planes become one, which is filtered for the price of one. It may write 31 bytes past the row. */
static void weave_row(uint8_t *out, const picture *from, int y, int width, GLenum format)
{
    const uint8_t *cb = from->planes[1] + y * from->strides[1], *cr = from->planes[2] + y * from->strides[2];
    const int size = from->yuv.depth > 8 ? 2 : 1;
    for (int x = 0; x < width; x += 8) {
        u8x16 a, b;
        memcpy(&a, cb + x * size, sizeof a);
        memcpy(&b, cr + x * size, sizeof b);
        if (size == 2)
            weave_words(out + 4 * x, (u16x8)a, (u16x8)b);
        else if (format == GL_RG16)
            weave_words(out + 4 * x, (u16x8)first_bytes(a, a), (u16x8)first_bytes(b, b));
        else
            memcpy(out + 2 * x, (u8x16[]){first_bytes(a, b)}, sizeof a);
    }
}

static void bind_next_buffer(gl_uploader *self)
{
    GLuint *buffer = &self->buffers[self->next++ % COUNT_OF(self->buffers)];
    const bool first = !*buffer;
    if (first)
        glGenBuffers(1, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, *buffer);
    if (first)
        glBufferData(GL_PIXEL_UNPACK_BUFFER, BUFFER_BYTES, NULL, GL_STREAM_DRAW);
}

static gl_image *upload_plane(gl_device *gl, const picture *from, int plane, GLenum format, int width, int height)
{
    gl_image *image = gl_image_take(gl, format, width, height);
    const gl_layout layout = gl_layout_of(format);
    const size_t row_bytes = (size_t)width * layout.bytes, slack = 2 * sizeof(u8x16);
    const int band = (int)((BUFFER_BYTES - slack) / row_bytes);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    for (int top = 0; top < height; top += band) {
        const int rows = MIN(band, height - top);
        bind_next_buffer(&gl->uploader);
        /* Invalidating lets the driver hand out other memory if the GPU still reads this. */
        uint8_t *out = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, (GLsizeiptr)(rows * row_bytes + slack),
                                        GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
        if (!out)
            break;
        for (int y = 0; y < rows; y++) {
            if (plane == 1)
                weave_row(out + y * row_bytes, from, top + y, width, format);
            else
                memcpy(out + y * row_bytes, from->planes[plane] + (top + y) * from->strides[plane], row_bytes);
        }
        glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, width, rows, layout.channels, layout.type, NULL);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return image;
}

static void upload_yuv(gl_device *gl, const picture *from, gl_image *planes[3])
{
    const picture_yuv *yuv = &from->yuv;
    const GLenum single = yuv->depth > 8 ? GL_R16 : GL_R8;
    /* Software rounds what it filters from bytes to a byte, and the matrix would double that error. */
    const GLenum pair = yuv->depth > 8 || gl->software ? GL_RG16 : GL_RG8;
    planes[0] = upload_plane(gl, from, 0, single, from->width, from->height);
    planes[1] = upload_plane(gl, from, 1, pair, (from->width + yuv->shift_x) >> yuv->shift_x,
                             (from->height + yuv->shift_y) >> yuv->shift_y);
    if (!from->opaque)
        planes[2] = upload_plane(gl, from, 3, single, from->width, from->height);
}

void gl_upload(gl_device *gl, const picture *from, gl_image *planes[3])
{
    gl->uploader.count++;
    planes[1] = planes[2] = NULL;
    if (from->format == PICTURE_YUV)
        upload_yuv(gl, from, planes);
    else if (from->format == PICTURE_RGBA8)
        planes[0] = upload_plane(gl, from, 0, GL_RGBA8, from->width, from->height);
    else
        planes[0] = upload_plane(gl, from, 0, from->format == PICTURE_BC1 ? GL_RG32UI : GL_RGBA32UI,
                                 (from->width + 3) / 4, (from->height + 3) / 4);
    planes[0]->base.opaque = from->opaque;
    planes[0]->straight = true;
}

void gl_uploader_finish(gl_uploader *self)
{
    glDeleteBuffers(COUNT_OF(self->buffers), self->buffers);
}
