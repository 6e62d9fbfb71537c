/* The field that stands for a value input. Real headers contradict themselves, so nothing here is refused. */
#include <float.h>
#include <math.h>
#include <strings.h>

#include "base/memory.h"
#include "base/shared.h"
#include "doc/json.h"
#include "isf/glsl.h"
#include "isf/header.h"

enum { MOST_CHOICES = 1024 };

/* Takes over the value. */
static const char *keep_json(isf_file *file, json_t *value)
{
    char *text = doc_json_text(value, 0);
    const char *kept = shared_attach_text(file, text);
    free(text);
    json_decref(value);
    return kept;
}

/* Leaves alone the axes that the header does not give. One number stands for all. */
static void read_axes(const json_t *input, const char *key, int axes, double *numbers)
{
    const json_t *given = loose_json_get(input, key);
    for (int axis = 0; axis < axes; axis++)
        loose_json_number(json_is_array(given) ? json_array_get(given, (size_t)axis) : given, &numbers[axis]);
}

/* A field has one range for all its axes, and its default must lie in it. */
static void read_numbers(isf_file *file, const json_t *input, int axes, scrim_field *field)
{
    double low[2] = {-INFINITY, -INFINITY}, high[2] = {INFINITY, INFINITY}, initial[2];
    double most = field->type == SCRIM_INT32 ? INT32_MAX : FLT_MAX;
    read_axes(input, "MIN", axes, low);
    read_axes(input, "MAX", axes, high);
    for (int axis = 0; axis < axes; axis++)
        initial[axis] = CLAMP(0, MIN(low[axis], high[axis]), MAX(low[axis], high[axis]));
    read_axes(input, "DEFAULT", axes, initial);

    json_t *list = json_array();
    field->min = INFINITY;
    field->max = -INFINITY;
    for (int axis = 0; axis < axes; axis++) {
        double number = CLAMP(field->type == SCRIM_INT32 ? round(initial[axis]) : initial[axis], -most, most);
        field->min = fmin(field->min, fmin(number, fmin(low[axis], high[axis])));
        field->max = fmax(field->max, fmax(number, fmax(low[axis], high[axis])));
        json_array_append_new(list, doc_json_number(number));
    }
    field->initial = keep_json(file, json_incref(axes == 1 ? json_array_get(list, 0) : list));
    json_decref(list);
}

static void read_color(isf_file *file, const json_t *input, scrim_field *field)
{
    double color[4] = {1, 1, 1, 1};
    read_axes(input, "DEFAULT", json_is_array(loose_json_get(input, "DEFAULT")) ? 4 : 3, color);
    json_t *list = json_array();
    for (int i = 0; i < 4; i++)
        json_array_append_new(list, doc_json_number(CLAMP(color[i], 0, 1)));
    field->initial = keep_json(file, list);
}

static bool is_taken(const char *const *choices, const char *label)
{
    while (*choices && strcasecmp(*choices, label) != 0)
        choices++;
    return *choices;
}

/* Labels may be missing, and may repeat. */
static const char *choice_name(isf_file *file, const char *const *earlier, const json_t *label, int32_t value)
{
    double number = value;
    loose_json_number(label, &number);
    char *plain = json_string_length(label) ? text_copy(json_string_value(label)) : text_format("%.0f", number);
    char *name = text_copy(plain);
    for (int repeat = 2; is_taken(earlier, name); repeat++) {
        free(name);
        name = text_format("%s (%d)", plain, repeat);
    }
    const char *kept = shared_attach_text(file, name);
    free(name);
    free(plain);
    return kept;
}

/* A menu of 2, 3, 4... that is labelled so is a number with a range. */
static bool only_counts(const json_t *labels, const int32_t *menu, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        double number = menu[i];
        const json_t *label = json_array_get(labels, i);
        if ((label && !loose_json_number(label, &number)) || number != menu[i] || number != (double)menu[0] + i)
            return false;
    }
    return count > 1;
}

static void read_menu(isf_file *file, const json_t *input, uint32_t count, shader_uniform *uniform, scrim_field *field)
{
    const json_t *values = loose_json_get(input, "VALUES"), *labels = loose_json_get(input, "LABELS");
    int32_t *menu = shared_attach(file->program, count * sizeof *menu);
    double initial = NAN;
    loose_json_number(loose_json_get(input, "DEFAULT"), &initial);
    uint32_t chosen = 0;
    for (uint32_t i = count; i-- > 0;) {
        double number = i;
        loose_json_number(json_array_get(values, i), &number);
        menu[i] = (int32_t)CLAMP(number, -INT32_MAX, INT32_MAX);
        chosen = menu[i] == initial ? i : chosen;
    }
    if (only_counts(labels, menu, count)) {
        field->min = menu[0];
        field->max = menu[count - 1];
        field->initial = keep_json(file, json_integer(menu[chosen]));
        return;
    }
    const char **choices = shared_attach(file, (count + 1) * sizeof *choices);
    for (uint32_t i = 0; i < count; i++)
        choices[i] = choice_name(file, choices, json_array_get(labels, i), menu[i]);
    field->choices = choices;
    field->initial = keep_json(file, json_string(choices[chosen]));
    uniform->menu = menu;
    uniform->menu_count = count;
}

void header_add_value(header *self, const json_t *input, const char *name, shader_type type)
{
    static const scrim_field kinds[] = {
        [SHADER_FLOAT] = {.type = SCRIM_FLOAT, .bytes = sizeof(float)},
        [SHADER_POINT] = {.type = SCRIM_FLOAT, .bytes = 2 * sizeof(float)},
        [SHADER_COLOR] = {.type = SCRIM_FLOAT, .bytes = 4 * sizeof(float), .meaning = SCRIM_COLOR},
        [SHADER_INT] = {.type = SCRIM_INT32, .bytes = sizeof(int32_t)},
        [SHADER_BOOL] = {.type = SCRIM_BOOL, .bytes = sizeof(bool)},
        [SHADER_EVENT] = {.type = SCRIM_BOOL, .bytes = sizeof(bool)},
    };
    isf_file *file = self->file;
    uint32_t index = file->program->uniform_count++;
    shader_uniform *uniform = &file->program->uniforms[index];
    *uniform = (shader_uniform){glsl_name(file->program, name), type};

    scrim_field *field = &file->fields[index];
    *field = kinds[type];
    field->size = sizeof *field;
    field->name = shared_attach_text(file, name);
    field->offset = index * sizeof(shader_value);
    field->live = true;
    const json_t *label = loose_json_get(input, "LABEL");
    field->help = json_string_length(label) ? shared_attach_text(file, json_string_value(label)) : field->name;

    size_t choices = json_array_size(loose_json_get(input, "VALUES"));
    choices = choices ? choices : json_array_size(loose_json_get(input, "LABELS"));
    double on = 0;
    if (type == SHADER_BOOL && loose_json_number(loose_json_get(input, "DEFAULT"), &on))
        field->initial = on > 0 ? "true" : "false";
    else if (type == SHADER_COLOR)
        read_color(file, input, field);
    else if (type == SHADER_INT && choices)
        read_menu(file, input, (uint32_t)MIN(choices, MOST_CHOICES), uniform, field);
    else if (field->type != SCRIM_BOOL)
        read_numbers(file, input, type == SHADER_POINT ? 2 : 1, field);
}
