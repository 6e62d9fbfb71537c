/* Meshes as buffer textures, which shaders read by index, and drawing which triangle is nearest. */
#pragma once

#include "geometry/mesh.h"
#include "gl/passes.h"
#include "plan/projection.h"

typedef struct gl_mesh {
    const mesh *shape; /* holds a reference */
    GLuint buffers[3], textures[3];
} gl_mesh;

/* Its zero value is empty. */
typedef struct gl_caster {
    ARRAY(gl_mesh) meshes;
    GLuint depths;
    int size[2]; /* of `depths` */
} gl_caster;

void gl_caster_finish(gl_caster *self);

/* Draws the pass's triangles as a lens with no distortion sees them. Red is 1 / z, and green the triangle's number
 * among all of the pass's, from 1. Both are 0 where there is none. */
void gl_caster_draw(gl_caster *self, const gl_pass *job, const lens *plain, gl_image *target);

/* A piece of a shader. It defines `int corner_of(int triangle, int corner)`, and of such a vertex `vec3 point_of(int)`
 * in the beam's frame and `vec3 place_of(int)`, which is (s, t, q) in the unit square. */
extern const char gl_mesh_piece[];
/* Sets its uniforms for a surface, using texture units 0 to 2. The pass must have been through gl_caster_draw(). */
void gl_caster_bind(const gl_caster *self, const gl_pass *job, GLuint program, uint32_t surface);
