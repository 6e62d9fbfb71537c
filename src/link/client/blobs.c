/* The public functions for meshes, pixels and viewports. */
#include "client/shelf.h"

#include <string.h>

#include "ecs/descriptor.h"

/* The entity that a setter is for, or null. */
static const local_entity *begin_setting(scrim_link *link, const char *id, const scrim_request_desc *given,
                                         scrim_request_desc *how, scrim_status *status)
{
    return link_is_given(link, status) && requests_read_how(given, how, status) ? link_entity(link, id, status) : NULL;
}

/* A stream's message may be dropped for a newer one, so its ticket goes with a receipt, which is not. */
static uint64_t send_blob(scrim_link *link, link_message message, bool transient, scrim_status *status)
{
    if (!transient)
        return requests_send_binary(link, message, status);
    return connection_send(link->line, link->state.visit, message, status)
               ? requests_send_binary(link, (link_message){LINK_RECEIPT, message.subject}, status)
               : 0;
}

static bool read_mesh(const scrim_mesh *given, scrim_mesh *shape, blob *message, scrim_status *status)
{
    if (!ecs_descriptor_read(shape, sizeof *shape, sizeof *shape, given, status))
        return false;
    message->head = blob_mesh_head(shape);
    message->size = blob_mesh_bytes(&message->head, status);
    return message->size &&
           ((shape->positions && shape->triangles) || status_fail(status, "the positions or the triangles are null"));
}

uint64_t scrim_link_set_mesh(scrim_link *link, const char *id, const scrim_mesh *mesh, const scrim_request_desc *how,
                             scrim_status *status)
{
    scrim_request_desc known;
    const local_entity *subject = begin_setting(link, id, how, &known, status);
    scrim_mesh shape;
    blob content = {0};
    if (!subject || !(read_mesh(mesh, &shape, &content, status) || status_prefix(status, "%s/model", id)))
        return 0;
    content.group = known.group;
    unsigned char *payload;
    const uint64_t about = shelf_address(subject, &content);
    const link_message message = blob_message(LINK_MESH, about, &content, NULL, &payload);
    blob_mesh_write(&shape, payload);
    return send_blob(link, message, known.transient, status);
}

static blob_head head_of_pixels(int32_t width, int32_t height, int32_t format, bool bottom_up)
{
    return (blob_head){bottom_up ? BLOB_BOTTOM_UP : 0, .counts = {(uint32_t)width, (uint32_t)height}, .format = format};
}

static bool read_pixels(const scrim_pixels *given, scrim_pixels *pixels, blob *message, scrim_status *status)
{
    if (!ecs_descriptor_read(pixels, sizeof *pixels, offsetof(scrim_pixels, serial), given, status))
        return false;
    message->size = blob_pixel_bytes(pixels->width, pixels->height, pixels->format, status);
    if (!message->size)
        return false;
    message->head = head_of_pixels(pixels->width, pixels->height, pixels->format, pixels->bottom_up);
    message->head.flags |= BLOB_PAYLOAD;
    const int32_t packed = blob_pixels(&message->head, NULL).stride;
    pixels->stride = pixels->stride ? pixels->stride : packed;
    if (pixels->stride < packed)
        return status_fail(status, "the stride must be 0, or at least a row's %d bytes, not %d", packed,
                           pixels->stride);
    const size_t needed = (size_t)pixels->stride * (size_t)(pixels->height - 1) + (size_t)packed;
    return (pixels->data && pixels->bytes >= needed) ||
           status_fail(status, "%d x %d pixels take %zu bytes, and there are %zu", pixels->width, pixels->height,
                       needed, pixels->data ? pixels->bytes : 0);
}

uint64_t scrim_link_set_pixels(scrim_link *link, const char *id, const scrim_pixels *pixels,
                               const scrim_request_desc *how, scrim_status *status)
{
    scrim_request_desc known;
    const local_entity *subject = begin_setting(link, id, how, &known, status);
    scrim_pixels given;
    blob content = {0};
    if (!subject || !(read_pixels(pixels, &given, &content, status) || status_prefix(status, "%s/image", id)))
        return 0;
    content.group = known.group;
    unsigned char *payload;
    const uint64_t about = shelf_address(subject, &content);
    blob_pool *pool = known.transient ? &shelf_of(link)->outgoing : NULL;
    const link_message message = blob_message(LINK_PIXELS, about, &content, pool, &payload);
    blob_pixels_write(&given, &content.head, payload);
    return send_blob(link, message, known.transient, status);
}

static bool has_room(const scrim_link *link, const uint32_t *size, size_t needed, scrim_status *status)
{
    return link_is_given(link, status) &&
           ((size && *size >= needed) || status_fail(status, "the result is null, or its `size` is not set"));
}

bool scrim_link_get_mesh(scrim_link *link, const char *id, scrim_mesh *mesh, scrim_status *status)
{
    const shelved *found =
        has_room(link, mesh ? &mesh->size : NULL, sizeof *mesh, status) ? shelf_get(link, LINK_MESH, id, status) : NULL;
    if (!found || !shelved_lend(found, &shelf_of(link)->lent_mesh, status))
        return false;
    *mesh = blob_mesh(&found->head, found->payload);
    return true;
}

static bool lend_pixels(const shelved *found, const void **lent, scrim_pixels *pixels, scrim_status *status)
{
    if (!found || !shelved_lend(found, lent, status))
        return false;
    *pixels = blob_pixels(&found->head, found->payload);
    pixels->serial = found->serial;
    return true;
}

bool scrim_link_get_pixels(scrim_link *link, const char *id, scrim_pixels *pixels, scrim_status *status)
{
    return has_room(link, pixels ? &pixels->size : NULL, sizeof *pixels, status) &&
           lend_pixels(shelf_get(link, LINK_PIXELS, id, status), &shelf_of(link)->lent_pixels, pixels, status);
}

void viewport_send(scrim_link *link, const open_viewport *wanted)
{
    const blob asked = {wanted->asked, wanted->frame.id};
    connection_send(link->line, link->state.visit, blob_message(LINK_VIEWPORT, wanted->number, &asked, NULL, NULL),
                    NULL);
}

static bool check_viewport(const scrim_link *link, const scrim_viewport_desc *desc, scrim_status *status)
{
    if (!desc->view || !*desc->view || !text_is_utf8(desc->view, strlen(desc->view)))
        return status_fail(status, "it needs the id of a view, in UTF-8");
    if (shelf_of(link)->viewports.count == BLOB_MOST_VIEWPORTS)
        return status_fail(status, "a link can have %d open at once", BLOB_MOST_VIEWPORTS);
    return blob_pixel_bytes(desc->width ? desc->width : 1, desc->height ? desc->height : 1, desc->format, status) &&
           (!link->state.connected || link_entity(link, desc->view, status));
}

uint32_t scrim_link_open_viewport(scrim_link *link, const scrim_viewport_desc *desc, scrim_status *status)
{
    scrim_viewport_desc known;
    if (!link_is_given(link, status))
        return 0;
    if (!ecs_descriptor_read(&known, sizeof known, offsetof(scrim_viewport_desc, width), desc, status) ||
        !check_viewport(link, &known, status)) {
        status_set_prefix(status, "a viewport");
        return 0;
    }
    shelf *self = shelf_of(link);
    ARRAY_PUSH(self->viewports,
               (open_viewport){++self->last_viewport,
                               head_of_pixels(known.width, known.height, known.format, known.bottom_up),
                               {.id = text_copy(known.view)}});
    viewport_send(link, &ARRAY_LAST(self->viewports));
    return self->last_viewport;
}

static open_viewport *find_viewport(const scrim_link *link, uint32_t number, scrim_status *status)
{
    ARRAY_EACH (each, shelf_of(link)->viewports)
        if (each->number == number)
            return each;
    status_set(status, "there is no open viewport %u", number);
    return NULL;
}

void scrim_link_close_viewport(scrim_link *link, uint32_t viewport)
{
    open_viewport *found = link ? find_viewport(link, viewport, NULL) : NULL;
    if (!found)
        return;
    found->asked.flags |= BLOB_ENDED;
    viewport_send(link, found);
    shelved_finish(&found->frame);
    ARRAY_SWAP_REMOVE(shelf_of(link)->viewports, found - shelf_of(link)->viewports.items);
}

bool scrim_link_get_frame(scrim_link *link, uint32_t viewport, scrim_pixels *frame, scrim_status *status)
{
    const open_viewport *found = has_room(link, frame ? &frame->size : NULL, sizeof *frame, status)
                                     ? find_viewport(link, viewport, status)
                                     : NULL;
    return found && lend_pixels(&found->frame, &shelf_of(link)->lent_frame, frame, status);
}
