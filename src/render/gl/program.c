#include "gl/program.h"

#include <string.h>

#include "base/text.h"
#include "gl/device.h"
#include "gl/relay.h"

#define VERSION "#version 410 core\n"

/* clang-format off */
static const char whole_vertex[] = GLSL(
    out vec2 unit;
    void main() {
        unit = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
        gl_Position = vec4(unit * 2.0 - 1.0, 0.0, 1.0);
    });

static const char fragment_start[] = GLSL(
    layout(location = 0) out vec4 result;
    vec4 premultiplied(vec4 c) { return vec4(c.rgb * c.a, c.a); }
    vec4 unpremultiplied(vec4 c) { return c.a > 0.0 ? vec4(c.rgb / c.a, c.a) : vec4(0.0); });
/* clang-format on */

static void add_messages(text_buffer *messages, GLuint object, bool is_program)
{
    char text[4096] = "";
    if (is_program)
        glGetProgramInfoLog(object, sizeof text, NULL, text);
    else
        glGetShaderInfoLog(object, sizeof text, NULL, text);
    text_add(messages, text);
}

static bool attach(GLuint program, GLenum stage, const char *text, bool versioned, text_buffer *messages)
{
    const char *const texts[] = {versioned ? "" : VERSION, text};
    GLuint shader = glCreateShader(stage);
    GLint good = GL_FALSE;
    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &good);
    if (good)
        glAttachShader(program, shader);
    else
        add_messages(messages, shader, false);
    glDeleteShader(shader);
    return good;
}

static GLuint build(const char *vertex, const char *fragment, bool versioned, char **messages)
{
    text_buffer said = {0};
    GLuint program = glCreateProgram();
    GLint good = GL_FALSE;
    if (attach(program, GL_VERTEX_SHADER, vertex ? vertex : whole_vertex, vertex && versioned, &said) &&
        attach(program, GL_FRAGMENT_SHADER, fragment, versioned, &said)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &good);
        if (!good)
            add_messages(&said, program, true);
    }
    if (!good)
        glDeleteProgram(program);
    if (!good && messages)
        *messages = text_take(&said);
    free(said.data);
    return good ? program : 0;
}

GLuint gl_program_build(const char *vertex, const char *fragment, char **messages)
{
    return build(vertex, fragment, true, messages);
}

static GLuint build_relayed(const char *vertex, const char *fragment)
{
    text_buffer new_vertex = {0}, new_fragment = {0};
    gl_relay_uniforms(vertex ? vertex : whole_vertex, fragment, &new_vertex, &new_fragment);
    GLuint program = build(new_vertex.data, new_fragment.data, false, NULL);
    free(new_vertex.data);
    free(new_fragment.data);
    return program;
}

static GLuint build_own(const gl_device *gl, const gl_shader *shader)
{
    text_buffer fragment = {0};
    text_add(&fragment, fragment_start);
    for (int i = 0; i < GL_MOST_PIECES; i++)
        if (shader->fragment[i])
            text_add(&fragment, shader->fragment[i]);
    char *messages = NULL;
    GLuint program = gl->software ? build_relayed(shader->vertex, fragment.data) : 0;
    if (!program)
        program = build(shader->vertex, fragment.data, false, &messages);
    if (!program)
        log_say(&gl->log, LOG_ERROR, "OpenGL refuses one of Scrim's own shaders; try --backend cpu: %s", messages);
    free(messages);
    free(fragment.data);
    return program;
}

static GLuint find_or_build(gl_device *gl, const gl_shader *shader)
{
    ARRAY_EACH (kept, gl->programs)
        if (memcmp(&kept->shader, shader, sizeof *shader) == 0)
            return kept->program;
    ARRAY_PUSH(gl->programs, (gl_kept_program){*shader, build_own(gl, shader)});
    return ARRAY_LAST(gl->programs).program;
}

GLuint gl_program_use(gl_device *gl, const gl_shader *shader)
{
    GLuint program = find_or_build(gl, shader);
    glUseProgram(program);
    return program;
}

void gl_program_cache_finish(gl_program_cache *cache)
{
    ARRAY_EACH (kept, *cache)
        glDeleteProgram(kept->program);
    ARRAY_FREE(*cache);
}

void gl_set_floats(GLuint program, const char *name, int parts, const float *values)
{
    const PFNGLUNIFORM1FVPROC setters[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    setters[parts - 1](glGetUniformLocation(program, name), 1, values);
}

void gl_set_ints(GLuint program, const char *name, int parts, const int *values)
{
    const PFNGLUNIFORM1IVPROC setters[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    setters[parts - 1](glGetUniformLocation(program, name), 1, values);
}

void gl_set_float(GLuint program, const char *name, float value)
{
    gl_set_floats(program, name, 1, &value);
}

void gl_set_int(GLuint program, const char *name, int value)
{
    gl_set_ints(program, name, 1, &value);
}

void gl_set_texture(GLuint program, const char *name, int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    gl_set_int(program, name, unit);
}

void gl_draw_whole(const gl_device *gl)
{
    glBindVertexArray(gl->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
