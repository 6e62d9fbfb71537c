#include "link/viewport_frames.h"

#include <string.h>

#include "base/shared.h"

enum { JPEG_QUALITY = 88 };

static bool pack(viewport_frames *self, const picture *shown, uint64_t number, const blob_head *asked,
                 link_message *made, scrim_status *status)
{
    const bool jpeg = asked->format == BLOB_JPEG;
    self->jpeg.size = 0;
    if (jpeg && !still_write_jpeg(shown, JPEG_QUALITY, &self->jpeg, status))
        return false;
    blob content = {{BLOB_PAYLOAD | (jpeg ? 0 : asked->flags & BLOB_BOTTOM_UP), .number = ++self->serial,
                     .counts = {(uint32_t)shown->width, (uint32_t)shown->height}, .format = asked->format}};
    content.size = jpeg ? self->jpeg.size : blob_pixels(&content.head, NULL).bytes;
    unsigned char *payload;
    *made = blob_message(LINK_VIEWPORT, number, &content, &self->blocks, &payload);
    const scrim_pixels from = {
        .width = shown->width, .height = shown->height, .stride = (int32_t)shown->strides[0], .data = shown->planes[0]};
    if (jpeg)
        memcpy(payload, self->jpeg.data, content.size);
    else
        blob_pixels_write(&from, &content.head, payload);
    return true;
}

bool viewport_frames_make(viewport_frames *self, const picture *shown, const int size[2], uint64_t number,
                          const blob_head *asked, link_message *made, scrim_status *status)
{
    const picture *sized = still_resize(&self->resizer, shown, size, status);
    const bool good = sized && pack(self, sized, number, asked, made, status);
    shared_release(sized);
    return good;
}

void viewport_frames_finish(viewport_frames *self)
{
    still_resizer_finish(&self->resizer);
    free(self->jpeg.data);
    blob_pool_finish(&self->blocks);
    *self = (viewport_frames){.serial = self->serial};
}
