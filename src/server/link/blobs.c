/* What a peer's pixels and meshes do. They are checked, converted and written to the disk on its own thread. */
#include "link/session.h"

#include <string.h>

#include "base/shared.h"
#include "kept/file.h"
#include "media/encoder.h"

/* One message on its way to the edit thread. */
typedef struct delivery {
    link_session *session;
    link_request *asked;
    link_kind kind;
    blob content;
    const void *block; /* a mesh or a picture */
    char *file;        /* that holds it, if it is to last */
    uint64_t key;
    bool good;
} delivery;

static bool is_expected(delivery *self)
{
    json_t *expected = json_pack("{s:I}", self->content.text, (json_int_t)self->content.head.number);
    const bool good = hub_check(self->session->peer, expected, &self->asked->status);
    json_decref(expected);
    self->key = good ? hub_key_of(self->session->venue->mirror, self->content.text) : 0;
    return good;
}

static void find_key(project *edited, void *context)
{
    (void)edited;
    delivery *self = context;
    self->good = is_expected(self);
}

/* A known key needs no word with the edit thread. */
static bool has_key(delivery *self)
{
    self->key = (uint64_t)self->content.head.number;
    self->good = self->content.head.number > 0;
    if (!self->good)
        engine_read(self->session->venue->running, find_key, self);
    return self->good;
}

static void deliver(project *edited, void *context)
{
    delivery *self = context;
    link_request *asked = self->asked;
    const char *id = self->content.text;
    if (!(self->good = is_expected(self)))
        return;
    if (!self->file)
        self->good = pushing_stream_mesh(edited, id, self->block, self->session->streamer, &asked->status);
    else if (self->kind == LINK_MESH)
        self->good = pushing_keep_mesh(edited, id, self->block, self->file, asked->how, &asked->status);
    else
        self->good = pushing_keep_pixels(edited, id, self->block, self->file, asked->how, &asked->status);
    stock_refresh(self->session->venue->blobs, self->session->peer);
}

static bool has_size(const delivery *self, size_t bytes)
{
    scrim_status *status = &self->asked->status;
    return (bytes && (bytes == self->content.size ||
                      status_fail(status, "it takes %zu bytes, and there are %zu", bytes, self->content.size))) ||
           status_prefix(status, "%s/%s", self->content.text, self->kind == LINK_MESH ? "model" : "image");
}

static const mesh *fill_mesh(const delivery *self)
{
    const scrim_mesh given = blob_mesh(&self->content.head, self->content.payload);
    mesh *made = mesh_create(given.vertex_count, given.triangle_count);
    memcpy(made->positions, (const void *)given.positions, given.vertex_count * sizeof *made->positions);
    memcpy(made->triangles, (const void *)given.triangles, given.triangle_count * sizeof *made->triangles);
    if (given.normals)
        memcpy(made->normals, (const void *)given.normals, given.vertex_count * sizeof *made->normals);
    if ((made->has_uvs = given.uvs))
        memcpy(made->uvs, (const void *)given.uvs, given.vertex_count * sizeof *made->uvs);
    if (mesh_seal(made, &self->asked->status))
        return made;
    status_set_prefix(&self->asked->status, "%s/model", self->content.text);
    shared_release(made);
    return NULL;
}

static const picture *fill_picture(const delivery *self, image_feed *feed)
{
    const scrim_pixels given = blob_pixels(&self->content.head, self->content.payload);
    picture *made = feed ? image_feed_blank(feed, given.width, given.height)
                         : picture_create(PICTURE_RGBA8, given.width, given.height);
    blob_pixels_write(&given, &(blob_head){.format = SCRIM_RGBA8}, made->planes[0]);
    picture_find_opacity(made);
    return made;
}

static bool stream_pixels(delivery *self)
{
    stock *blobs = self->session->venue->blobs;
    if (!has_key(self))
        return false;
    image_feed *feed = stock_feed(blobs, self->key);
    if (!feed)
        return status_fail(&self->asked->status, "%s: it has no `image`, or has been deleted", self->content.text);
    const picture *pixels = fill_picture(self, feed);
    stock_push(blobs, self->key, pixels, self->session->peer);
    shared_release(pixels);
    shared_release(feed);
    return true;
}

static char *kept_file_of_picture(const char *show_folder, const picture *pixels, scrim_status *status)
{
    text_buffer png = {0};
    char *name = encoder_png(pixels, &png, status) ? kept_file_of(show_folder, &png, ".png", status) : NULL;
    free(png.data);
    return name;
}

static bool write_file(delivery *self)
{
    link_venue *venue = self->session->venue;
    scrim_status *status = &self->asked->status;
    engine_read(venue->running, find_key, self); /* so that what will be refused leaves no file */
    if (self->good)
        self->file = self->kind == LINK_MESH ? kept_file_of_mesh(venue->folder, self->block, status)
                                             : kept_file_of_picture(venue->folder, self->block, status);
    return self->file;
}

static bool take(delivery *self)
{
    const blob_head *head = &self->content.head;
    scrim_status *status = &self->asked->status;
    const bool is_mesh = self->kind == LINK_MESH, lasts = self->asked->ticket;
    if (!has_size(self, is_mesh ? blob_mesh_bytes(head, status)
                                : blob_pixel_bytes(head->counts[0], head->counts[1], head->format, status)))
        return false;
    if (is_mesh && head->counts[1] > MESH_MOST_TRIANGLES)
        return status_fail(status, "%s/model: it has more than the limit of %d triangles", self->content.text,
                           MESH_MOST_TRIANGLES);
    if (!is_mesh && !lasts)
        return stream_pixels(self);
    self->block = is_mesh ? (const void *)fill_mesh(self) : fill_picture(self, NULL);
    if (!self->block || (lasts && !write_file(self)))
        return false;
    if (lasts)
        hub_hold(self->session->peer);
    engine_edit(self->session->venue->running, deliver, self);
    return self->good;
}

static void hear_content(link_session *self, const link_message *heard, const blob *content)
{
    link_request asked = {self, heard->ticket, .how = {.author = hub_author(self->peer), .group = content->group}};
    delivery work = {self, &asked, heard->kind, *content};
    const bool good = take(&work);
    if (heard->ticket) {
        session_answer(&asked, good ? json_pack("{s:s}", "file", work.file) : NULL);
    } else {
        self->refused_subject = good ? 0 : heard->subject;
        self->refusal = asked.status;
    }
    shared_release(work.block);
    free(work.file);
}

static bool hear_receipt(link_session *self, const link_message *heard, scrim_status *status)
{
    if (!heard->ticket)
        return status_fail(status, "a receipt needs a ticket");
    link_request asked = {self, heard->ticket, .status = self->refusal};
    const bool refused = self->refused_subject && self->refused_subject == heard->subject;
    self->refused_subject = 0;
    hub_hold(self->peer);
    session_answer(&asked, refused ? NULL : json_object());
    return true;
}

static void want(project *edited, void *context)
{
    (void)edited;
    delivery *self = context;
    self->key = (uint64_t)self->content.head.number;
    if (self->content.head.number > 0 || is_expected(self))
        stock_want(self->session->venue->blobs, self->session->peer, self->kind, self->key);
}

bool blobs_hear(link_session *self, const link_message *heard, scrim_status *status)
{
    blob content;
    if (heard->ticket > INT64_MAX)
        return status_fail(status, "a ticket must be below 2^63");
    if (heard->kind == LINK_RECEIPT)
        return hear_receipt(self, heard, status);
    if (!blob_parse(heard, &content, status))
        return false;
    if (heard->kind == LINK_PIXELS || heard->kind == LINK_MESH)
        hear_content(self, heard, &content);
    else if (heard->ticket)
        return status_fail(status, "a message of kind %d has no ticket", heard->kind);
    else if (heard->kind == LINK_VIEWPORT)
        viewports_hear(&self->viewports, self->venue->running, self->peer, heard->subject, &content);
    else
        engine_read(
            self->venue->running, want,
            &(delivery){self, &(link_request){0}, heard->kind == LINK_WANT_MESH ? LINK_MESH : LINK_PIXELS, content});
    return true;
}
