/* PASS_SHADER. The shader works on images of its own, with y up, and only its last step is turned over. */
#include "gl/shader/pass.h"

#include <math.h>
#include <time.h>

#include "base/shared.h"
#include "gl/shader/copy.h"
#include "gl/shader/programs.h"
#include "gl/shader/sound.h"
#include "gl/shader/state.h"

enum { EVERY_STEP = SHADER_MOST_STEPS };

typedef struct drawing {
    const gl_pass *job;
    uint32_t only_step;
    const shader *source;
    const shader_value *values;
    shader_state *state;
    GLuint program;
    int sizes[SHADER_MOST_STEPS][2];
} drawing;

static gl_image *cleared(gl_image *image)
{
    gl_image_target(image);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    return image;
}

static void take_input(const gl_pass *job, shader_slot *slot, const picture *given)
{
    if (slot->now && slot->copy_of == given)
        return;
    const gl_image *upright = gl_input_straight(job, given, ALPHA_STRAIGHT);
    shader_slot_put(&slot->now, NULL);
    slot->now = gl_image_take(job->gl, GL_RGBA16F, upright->base.width, upright->base.height);
    shader_image_copy(job->gl, slot->now, upright, SHADER_COPY_IN);
    shared_release(slot->copy_of);
    slot->copy_of = shared_retain(given);
}

static void take_inputs(const drawing *work)
{
    const gl_pass *job = work->job;
    for (uint32_t i = 0, input = 0; i < work->source->image_count; i++) {
        const shader_image *image = &work->source->images[i];
        shader_slot *slot = &work->state->slots[i];
        if (image->kind == SHADER_INPUT || image->kind == SHADER_IMPORTED)
            take_input(job, slot, job->what->inputs.items[input++]);
        else if (image->kind != SHADER_BUFFER)
            shader_slot_put(&slot->now, shader_sound_image(job->gl, image, job->what->blocks.items[1]));
    }
}

static GLenum format_of(const shader_image *buffer)
{
    return buffer->is_float ? GL_RGBA32F : GL_RGBA8;
}

/* A step reads a buffer as it was while it writes another, and a persistent one is kept as the last tick left it. */
static bool measure_steps(drawing *work)
{
    const shader *source = work->source;
    const int size[2] = {work->job->out->base.width, work->job->out->base.height};
    double megabytes = 0;
    for (uint32_t i = 0; i < source->step_count; i++) {
        const shader_step *step = &source->steps[i];
        shader_step_size(source, step, work->values, size, work->sizes[i]);
        if (step->target >= 0)
            megabytes += 1e-6 * work->sizes[i][0] * work->sizes[i][1] * (source->images[step->target].persistent + 1) *
                         gl_layout_of(format_of(&source->images[step->target])).bytes;
    }
    bool too_large = megabytes > SHADER_MOST_MEGABYTES;
    if (too_large && !work->state->too_large)
        log_say(&work->job->gl->log, LOG_WARNING,
                "%s: its buffers would take %.0f MB and the most is %d, so it is left out", source->fragment.file,
                megabytes, SHADER_MOST_MEGABYTES);
    work->state->too_large |= too_large;
    return !too_large;
}

static gl_image *take_buffer(const drawing *work, uint32_t step)
{
    return gl_image_take(work->job->gl, format_of(&work->source->images[work->source->steps[step].target]),
                         work->sizes[step][0], work->sizes[step][1]);
}

/* Each persistent buffer gets the size of the last step that writes it, before any step reads it. */
static void size_persistent_buffers(const drawing *work)
{
    bool sized[SHADER_MOST_IMAGES] = {0};
    for (uint32_t i = work->source->step_count; i-- > 0;) {
        int target = work->source->steps[i].target;
        if (target < 0 || !work->source->images[target].persistent || sized[target])
            continue;
        sized[target] = true;
        gl_image **now = &work->state->slots[target].now;
        if (*now && (*now)->base.width == work->sizes[i][0] && (*now)->base.height == work->sizes[i][1])
            continue;
        gl_image *resized = cleared(take_buffer(work, i));
        if (*now)
            shader_image_copy(work->job->gl, resized, *now, SHADER_COPY_SAME);
        shader_slot_put(now, resized);
    }
}

/* The date is the first moment of 2000 plus the time, so that a render repeats. */
static void set_clock(const drawing *work)
{
    const shader_clock *clock = &work->state->clock;
    double seconds = (double)clock->ticks * clock->tick_seconds;
    int64_t frame = work->source->persistent ? work->state->steps : clock->ticks;
    struct tm date = {0};
    gmtime_r(&(time_t){946684800 + (time_t)seconds}, &date);
    gl_set_float(work->program, "TIME", (float)seconds);
    gl_set_float(work->program, "TIMEDELTA", frame ? (float)clock->tick_seconds : 0);
    gl_set_int(work->program, "FRAMEINDEX", (int)(frame & INT32_MAX));
    gl_set_floats(work->program, "DATE", 4,
                  (float[]){date.tm_year + 1900, date.tm_mon + 1, date.tm_mday, (float)fmod(seconds, 86400)});
}

static void set_values(const drawing *work)
{
    for (uint32_t i = 0; i < work->source->uniform_count; i++) {
        const char *name = work->source->uniforms[i].name;
        const shader_value *value = &work->values[i];
        shader_type type = work->source->uniforms[i].type;
        if (type == SHADER_EVENT)
            gl_set_int(work->program, name, work->state->began[i] == work->state->clock.ticks + 1);
        else if (type == SHADER_BOOL || type == SHADER_INT)
            gl_set_int(work->program, name, type == SHADER_BOOL ? value->on : value->whole);
        else
            gl_set_floats(work->program, name, type == SHADER_COLOR ? 4 : type == SHADER_POINT ? 2 : 1, value->floats);
    }
}

static void draw_step(const drawing *work, uint32_t index, gl_image *target)
{
    const shader *source = work->source;
    if (source->leaves_gaps)
        cleared(target);
    gl_image_target(target);
    for (uint32_t i = 0; i < source->image_count; i++) {
        const gl_image *image = work->state->slots[i].now;
        gl_set_texture(work->program, source->images[i].name, (int)i,
                       (image ? image : work->job->gl->nothing)->texture);
    }
    gl_set_int(work->program, "PASSINDEX", (int)index);
    gl_set_floats(work->program, "RENDERSIZE", 2, (float[]){target->base.width, target->base.height});
    gl_set_float(work->program, "isf_upsideDown", target == work->job->out);
    if (work->only_step == EVERY_STEP || work->only_step == index)
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_steps(const drawing *work)
{
    const gl_pass *job = work->job;
    const uint32_t last = work->source->step_count - 1;
    for (uint32_t i = 0; i <= last; i++) {
        int target = work->source->steps[i].target;
        if (target < 0)
            continue;
        gl_image *next = take_buffer(work, i);
        draw_step(work, i, next);
        shader_slot_put(&work->state->slots[target].now, next);
    }
    int shown = work->source->steps[last].target;
    if (shown >= 0)
        shader_image_copy(job->gl, job->out, work->state->slots[shown].now, SHADER_COPY_OUT);
    else
        draw_step(work, last, job->out);
}

void gl_shader_rehearse(const gl_pass *job, uint32_t step)
{
    shader_state *state = shader_state_begin(job);
    drawing work = {
        job, step, state->source, shader_values_of(job->what), state, gl_user_program(job->gl, state->source)};
    if (!work.program || !measure_steps(&work)) {
        if (work.source->input_names[0])
            gl_pass_through(job);
        else
            cleared(job->out);
        return;
    }
    take_inputs(&work);
    size_persistent_buffers(&work);
    glUseProgram(work.program);
    set_clock(&work);
    set_values(&work);
    draw_steps(&work);
    shader_state_end(state);
}

void gl_shader_pass(const gl_pass *job)
{
    gl_shader_rehearse(job, EVERY_STEP);
}
