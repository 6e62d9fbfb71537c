/* Gives meshes and pictures their GPU handles, and takes them back after a frame that has not used them. */
#pragma once

#include "gl/image.h"
#include "plan/view.h"

typedef struct uploaded_mesh {
    const mesh *original; /* holds a reference */
    GLuint array, buffers[2];
    bool used;
} uploaded_mesh;

typedef struct uploaded_picture {
    const picture *original; /* likewise */
    GLuint texture;
    bool used;
} uploaded_picture;

/* Its zero value is empty. */
typedef struct view_uploads {
    ARRAY(uploaded_mesh) meshes; /* by address */
    ARRAY(uploaded_picture) pictures;
    GLuint instances;
} view_uploads;

/* Makes it hold what the list has, and nothing else. Returns how many meshes and pictures it had to send. */
int uploads_follow(view_uploads *self, const gl_device *gl, const view_list *list);
void uploads_finish(view_uploads *self);

/* It has mipmaps. */
GLuint uploads_texture(const view_uploads *self, const picture *original);
/* Its attributes are 0 position, 1 normal, 2 UV, and from 3 the four vectors of a view_instance. */
void uploads_draw(const view_uploads *self, const view_batch *batch);

/* Points an attribute at floats in the bound buffer. With a stride, it steps once for each instance. */
void uploads_attribute(GLuint index, int parts, size_t stride, size_t offset);
