/* Shaders, and giving them values. */
#pragma once

#include "base/status.h"
#include "gl/image.h"

/* GLSL as it is written, with comments but without preprocessor lines. */
#define GLSL(...) #__VA_ARGS__ "\n"

enum { GL_MOST_PIECES = 54 };

/* One of Scrim's own programs, in GLSL 4.10 core. Every text is static, and its address stands for it. */
typedef struct gl_shader {
    /* Null covers the target when gl_draw_whole() is called, and gives `in vec2 unit`, from 0 to 1 with y down. */
    const char *vertex;
    /* Joined in order, skipping nulls, so that a variant is a choice of pieces. Before them come the version,
     * `out vec4 result`, `vec4 premultiplied(vec4)` and `vec4 unpremultiplied(vec4)`. */
    const char *fragment[GL_MOST_PIECES];
} gl_shader;

typedef struct gl_kept_program {
    gl_shader shader;
    GLuint program;
} gl_kept_program;

typedef ARRAY(gl_kept_program) gl_program_cache;

/* Makes it the current program, building it on first use. One that the driver refuses is reported once, and is 0. */
GLuint gl_program_use(gl_device *gl, const gl_shader *shader);
void gl_program_cache_finish(gl_program_cache *cache);

/* A program of the caller's own, to glDeleteProgram(), from two whole texts; a null `vertex` is as in gl_shader. On
 * failure it is 0, and `messages`, unless null, is what the driver said, to free(). */
GLuint gl_program_build(const char *vertex, const char *fragment, char **messages);

/* These set a uniform of the current program, if it has one of that name. A vector has 1 to 4 parts. */
void gl_set_floats(GLuint program, const char *name, int parts, const float *values);
void gl_set_ints(GLuint program, const char *name, int parts, const int *values);
void gl_set_float(GLuint program, const char *name, float value);
void gl_set_int(GLuint program, const char *name, int value);
/* Binds a 2D texture to a unit, and gives that unit to the sampler `name`. Making a texture unbinds GL_SPARE_UNIT. */
void gl_set_texture(GLuint program, const char *name, int unit, GLuint texture);

/* Runs the current program on every pixel of the target. */
void gl_draw_whole(const gl_device *gl);
