#include "plan/shader.h"

#include "base/memory.h"
#include "base/shared.h"

static void finish_shader(void *block)
{
    const shader *self = block;
    for (uint32_t i = 0; i < self->image_count; i++) {
        shared_release(self->images[i].source);
        shared_release(self->images[i].pixels);
    }
}

shader *shader_create(void)
{
    shader *self = shared_create(sizeof *self, finish_shader);
    self->uniforms = shared_attach(self, SHADER_MOST_VALUES * sizeof *self->uniforms);
    self->images = shared_attach(self, SHADER_MOST_IMAGES * sizeof *self->images);
    self->steps = shared_attach(self, SHADER_MOST_STEPS * sizeof *self->steps);
    self->input_names = shared_attach(self, (SHADER_MOST_IMAGES + 1) * sizeof *self->input_names);
    return self;
}

static double number_of(shader_type type, const shader_value *value)
{
    return type == SHADER_FLOAT ? (double)value->floats[0] : type == SHADER_INT ? (double)value->whole : value->on;
}

static double evaluate(const shader *self, formula asked, const shader_value *values, const int size[2])
{
    double stack[SHADER_MOST_TERMS + 1] = {0}, *top = stack;
    for (const formula_term *term = asked.terms; term < asked.terms + asked.count; term++) {
        switch (term->kind) {
        case TERM_NUMBER:
            *++top = term->number;
            break;
        case TERM_WIDTH:
        case TERM_HEIGHT:
            *++top = size[term->kind == TERM_HEIGHT];
            break;
        case TERM_VALUE:
            *++top = number_of(self->uniforms[term->value].type, &values[term->value]);
            break;
        case TERM_UNARY:
            *top = term->unary(*top);
            break;
        case TERM_BINARY:
            top--;
            *top = term->binary(top[0], top[1]);
            break;
        }
    }
    return *top;
}

void shader_step_size(const shader *self, const shader_step *step, const shader_value *values, const int size[2],
                      int result[2])
{
    for (int axis = 0; axis < 2; axis++) {
        double side = step->size[axis].count ? evaluate(self, step->size[axis], values, size) : size[axis];
        /* A product such as 100 * 0.29 falls just short of the whole number that was meant. */
        result[axis] = side >= 1 ? (int)MIN(side + 1e-3, MAX(SHADER_MOST_SIDE, size[axis])) : 1;
    }
}
