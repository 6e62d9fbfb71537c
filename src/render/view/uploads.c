#include "view/uploads.h"

#include <string.h>

#include "base/shared.h"
#include "gl/device.h"

void uploads_attribute(GLuint index, int parts, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(index);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    glVertexAttribPointer(index, parts, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
    glVertexAttribDivisor(index, stride != 0);
}

static uploaded_mesh send_mesh(const mesh *shape)
{
    uploaded_mesh sent = {shared_retain(shape)};
    glGenVertexArrays(1, &sent.array);
    glGenBuffers(2, sent.buffers);
    glBindVertexArray(sent.array);
    glBindBuffer(GL_ARRAY_BUFFER, sent.buffers[0]);
    const size_t column = shape->vertex_count * sizeof(float);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(8 * column), NULL, GL_STATIC_DRAW);
    const void *const sources[] = {shape->positions, shape->normals, shape->uvs};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const int parts = i < 2 ? 3 : 2;
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(3 * i * column), (GLsizeiptr)(parts * column), sources[i]);
        uploads_attribute(i, parts, 0, 3 * i * column);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, sent.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(shape->triangle_count * sizeof *shape->triangles),
                 shape->triangles, GL_STATIC_DRAW);
    return sent;
}

/* Where it is, or would go. */
static size_t place_of(const view_uploads *self, const mesh *shape)
{
    size_t low = 0;
    for (size_t high = self->meshes.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if ((uintptr_t)self->meshes.items[middle].original < (uintptr_t)shape)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool use_mesh(view_uploads *self, const mesh *shape)
{
    const size_t at = place_of(self, shape);
    const bool fresh = at == self->meshes.count || self->meshes.items[at].original != shape;
    ARRAY_RESERVE(self->meshes, self->meshes.count + 1);
    uploaded_mesh *kept = self->meshes.items + at;
    if (fresh) {
        memmove(kept + 1, kept, (self->meshes.count++ - at) * sizeof *kept);
        *kept = send_mesh(shape);
    }
    kept->used = true;
    return fresh;
}

static uploaded_picture *find_picture(const view_uploads *self, const picture *original)
{
    ARRAY_EACH (each, self->pictures)
        if (each->original == original)
            return each;
    return NULL;
}

static uploaded_picture *room_for(view_uploads *self, const gl_device *gl, const picture *shown)
{
    ARRAY_EACH (each, self->pictures)
        if (!each->used && each->original->width == shown->width && each->original->height == shown->height)
            return each;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (!gl->software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shown->width, shown->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    ARRAY_PUSH(self->pictures, (uploaded_picture){.texture = texture});
    return &ARRAY_LAST(self->pictures);
}

static const picture *picture_at(const view_list *list, size_t index)
{
    return index < list->coats.count ? list->coats.items[index].shown
                                     : list->lamps.items[index - list->coats.count].shown;
}

/* Those that stay are marked first, so that a new one may take over the texture of one that goes. */
static int use_pictures(view_uploads *self, const gl_device *gl, const view_list *list)
{
    const size_t count = list->coats.count + list->lamps.count;
    for (size_t i = 0; i < count; i++) {
        uploaded_picture *kept = find_picture(self, picture_at(list, i));
        if (kept)
            kept->used = true;
    }
    int sent = 0;
    glActiveTexture(GL_SPARE_UNIT);
    for (size_t i = 0; i < count; i++) {
        const picture *shown = picture_at(list, i);
        if (!shown || find_picture(self, shown))
            continue;
        uploaded_picture *kept = room_for(self, gl, shown);
        shared_release(kept->original);
        *kept = (uploaded_picture){shared_retain(shown), kept->texture, true};
        glBindTexture(GL_TEXTURE_2D, kept->texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, shown->width, shown->height, GL_RGBA, GL_UNSIGNED_BYTE,
                        shown->planes[0]);
        glGenerateMipmap(GL_TEXTURE_2D);
        sent++;
    }
    return sent;
}

static void sweep(view_uploads *self)
{
    size_t meshes = 0, pictures = 0;
    ARRAY_EACH (each, self->meshes) {
        if (each->used) {
            each->used = false;
            self->meshes.items[meshes++] = *each;
            continue;
        }
        glDeleteVertexArrays(1, &each->array);
        glDeleteBuffers(2, each->buffers);
        shared_release(each->original);
    }
    ARRAY_EACH (each, self->pictures) {
        if (each->used) {
            each->used = false;
            self->pictures.items[pictures++] = *each;
            continue;
        }
        glDeleteTextures(1, &each->texture);
        shared_release(each->original);
    }
    self->meshes.count = meshes;
    self->pictures.count = pictures;
}

int uploads_follow(view_uploads *self, const gl_device *gl, const view_list *list)
{
    int sent = use_pictures(self, gl, list);
    ARRAY_EACH (batch, list->batches)
        sent += use_mesh(self, batch->mesh);
    sweep(self);
    if (!self->instances)
        glGenBuffers(1, &self->instances);
    glBindBuffer(GL_ARRAY_BUFFER, self->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * sizeof(view_instance)), list->instances.items,
                 GL_STREAM_DRAW);
    return sent;
}

void uploads_finish(view_uploads *self)
{
    sweep(self);
    glDeleteBuffers(1, &self->instances);
    ARRAY_FREE(self->meshes);
    ARRAY_FREE(self->pictures);
}

GLuint uploads_texture(const view_uploads *self, const picture *original)
{
    return find_picture(self, original)->texture;
}

void uploads_draw(const view_uploads *self, const view_batch *batch)
{
    glBindVertexArray(self->meshes.items[place_of(self, batch->mesh)].array);
    glBindBuffer(GL_ARRAY_BUFFER, self->instances);
    for (size_t i = 0; i < 4; i++)
        uploads_attribute(3 + i, 4, sizeof(view_instance),
                          batch->instances.first * sizeof(view_instance) + i * sizeof(vec4));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * batch->mesh->triangle_count), GL_UNSIGNED_INT, NULL,
                            (GLsizei)batch->instances.count);
}
