#include "link/viewport_frames.h"

#include <string.h>

#include "base/shared.h"
#include "media/still.h"

enum { JPEG_QUALITY = 88 };

/* It lasts until the next call. The `cpu` back end does this several times as fast as swscale. */
static const picture *stretch(viewport_frames *self, const picture *shown, const int size[2])
{
    if (shown->width == size[0] && shown->height == size[1])
        return shown;
    if (!self->stretcher)
        self->stretcher = renderer_create(&(renderer_desc){.threads = 1});
    frame_plan *plan = &self->plan;
    const uint32_t pass = plan_add_pass(plan, PASS_COMPOSITE, 1, size);
    plan->passes.items[pass].background[3] = shown->opaque;
    plan->passes.items[pass].draw_count = 1;
    ARRAY_PUSH(plan->textures, shared_retain(shown));
    ARRAY_PUSH(plan->draws, (plan_draw){SOURCE_TEXTURE, .to_source = {.xx = 1.0 / size[0], .yy = 1.0 / size[1]},
                                        .crop = {0, 0, 1, 1}, .opacity = 1});
    renderer_draw(self->stretcher, plan);
    plan_clear(plan);
    return renderer_result(self->stretcher, pass);
}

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
    return pack(self, stretch(self, shown, size), number, asked, made, status);
}

void viewport_frames_finish(viewport_frames *self)
{
    renderer_destroy(self->stretcher);
    plan_finish(&self->plan);
    free(self->jpeg.data);
    blob_pool_finish(&self->blocks);
    *self = (viewport_frames){.serial = self->serial};
}
