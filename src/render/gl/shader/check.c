#include "render/shader_check.h"

#include "base/shared.h"
#include "gl/headless.h"
#include "gl/shader/pass.h"
#include "gl/shader/programs.h"

/* A driver may compile apart for sides that are powers of two, so these divide as a usual picture's do. */
enum { REHEARSAL_WIDTH = 480, REHEARSAL_HEIGHT = 270 };

static void keep_error(void *status, log_level level, const char *message)
{
    if (level == LOG_ERROR)
        status_set(status, "%s", message);
}

/* It reaches no pixel, as the values are all zero, and a loop might never end on those. */
static void draw_nothing(gl_device *gl, const shader *program)
{
    gl_image *input = gl_image_take(gl, GL_RGBA16F, REHEARSAL_WIDTH, REHEARSAL_HEIGHT);
    input->straight = true;
    recipe what = {{PASS_SHADER, .width = REHEARSAL_WIDTH, .height = REHEARSAL_HEIGHT}};
    for (uint32_t i = 0; i < program->image_count; i++)
        ARRAY_PUSH(what.inputs, shared_retain(input));
    ARRAY_PUSH(what.blocks, shared_retain(program));
    ARRAY_PUSH(what.blocks, NULL);
    ARRAY_RESERVE(what.details, sizeof(shader_clock) + program->uniform_count * sizeof(shader_value));

    void *kept = NULL;
    gl_pass job = {gl, &what, gl_image_take(gl, GL_RGBA16F, REHEARSAL_WIDTH, REHEARSAL_HEIGHT), &kept};
    gl_device_reset(gl);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 0, 0);
    for (uint32_t step = 0; step < program->step_count; step++) {
        gl_shader_rehearse(&job, step);
        /* Mesa alters a program as it compiles it, and would file the next step where the show will not look. */
        gl_user_programs_forget(gl);
    }
    shared_release(kept);
    shared_release(job.out);
    shared_release(input);
    recipe_finish(&what);
}

bool shader_check(const shader *program, bool rehearse, scrim_status *status)
{
    gl_headless *context = gl_headless_enter(status);
    if (!context)
        return status_prefix(status, "%s: a shader needs OpenGL", program->fragment.file);
    gl_device *gl = gl_device_create((logger){keep_error, status});
    bool good = gl_user_program(gl, program);
    if (good && rehearse && gl->software)
        draw_nothing(gl, program);
    gl_device_destroy(gl);
    gl_headless_leave(context);
    return good;
}
