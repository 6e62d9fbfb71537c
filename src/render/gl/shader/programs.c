#include "gl/shader/programs.h"

#include <ctype.h>
#include <string.h>

#include "base/shared.h"
#include "base/text.h"

typedef struct user_program {
    const shader *source; /* holds a reference */
    GLuint program;
} user_program;

typedef ARRAY(user_program) user_programs;

/* Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C0000: ...", and others "ERROR: 0:12: ...". */
static long take_line_number(const char **message)
{
    const char *at = *message + strspn(*message, "ERROR: ");
    if (at[0] != '0' || (at[1] != ':' && at[1] != '(') || !isdigit((unsigned char)at[2]))
        return 0;
    char *end;
    long line = strtol(at + 2, &end, 10);
    *message = end + strspn(end, "0123456789(): ");
    return MAX(line, 1);
}

/* Only the first error is told, as the rest mostly follow from it. */
static char *describe(const char *file, const char *said)
{
    const char *first = strstr(said, "error");
    first = first ? first : strstr(said, "ERROR");
    while (first && first > said && first[-1] != '\n')
        first--;
    const char *at = first ? first : said;
    long line = take_line_number(&at);
    at += text_starts_with(at, "error: ") ? strlen("error: ") : 0;

    text_buffer out = {0};
    text_add_format(&out, line ? "%s:%ld: " : "%s: ", file, line);
    while (*at && *at != '\n') {
        if (text_starts_with(at, SHADER_RENAMED))
            at += strlen(SHADER_RENAMED);
        else if (isascii(*at++))
            text_add_bytes(&out, at - 1, 1);
    }
    return text_take(&out);
}

static bool vertex_compiles(const shader *source)
{
    GLuint stage = glCreateShader(GL_VERTEX_SHADER);
    GLint good = GL_FALSE;
    glShaderSource(stage, 1, &source->vertex.glsl, NULL);
    glCompileShader(stage);
    glGetShaderiv(stage, GL_COMPILE_STATUS, &good);
    glDeleteShader(stage);
    return good;
}

static GLuint build(const gl_device *gl, const shader *source)
{
    char *said = NULL;
    GLuint program = gl_program_build(source->vertex.glsl, source->fragment.glsl, &said);
    if (!program) {
        char *message = describe((vertex_compiles(source) ? source->fragment : source->vertex).file, said);
        log_say(&gl->log, LOG_ERROR, "%s", message);
        free(message);
    }
    free(said);
    return program;
}

static void drop(const user_program *kept)
{
    glDeleteProgram(kept->program);
    shared_release(kept->source);
}

static void finish_programs(void *block)
{
    user_programs *all = block;
    ARRAY_EACH (each, *all)
        drop(each);
    ARRAY_FREE(*all);
}

GLuint gl_user_program(gl_device *gl, const shader *source)
{
    if (!gl->user_programs)
        gl->user_programs = shared_create(sizeof(user_programs), finish_programs);
    user_programs *all = gl->user_programs;
    for (size_t i = all->count; i-- > 0;) {
        if (all->items[i].source == source)
            return all->items[i].program;
        if (text_equal(all->items[i].source->fragment.file, source->fragment.file)) {
            drop(&all->items[i]);
            ARRAY_SWAP_REMOVE(*all, i);
        }
    }
    ARRAY_PUSH(*all, (user_program){shared_retain(source), build(gl, source)});
    return ARRAY_LAST(*all).program;
}

void gl_user_programs_forget(gl_device *gl)
{
    glUseProgram(0);
    shared_release(gl->user_programs);
    gl->user_programs = NULL;
}
