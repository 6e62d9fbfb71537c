#include "isf/header.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/shared.h"
#include "doc/json.h"
#include "isf/formula.h"
#include "isf/glsl.h"

enum { USUAL_SAMPLES = 256 };

static int line_of(const header *self)
{
    int line = 1;
    for (const char *at = self->text; at < self->near; at++)
        line += *at == '\n';
    return line;
}

bool header_fail(const header *self, const char *format, ...)
{
    text_buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&message, format, arguments);
    va_end(arguments);
    status_set(self->status, "%s:%d: %s", self->name, line_of(self), message.data);
    free(message.data);
    return false;
}

/* Parsed JSON has no lines, so a fault is placed by looking for the text that it is about. */
static void move_to(header *self, const char *text)
{
    char *quoted = text_format("\"%s\"", text);
    const char *found = strstr(self->near + 1, quoted);
    found = found ? found : strstr(self->text, quoted);
    self->near = found ? found : self->near;
    free(quoted);
}

static bool is_set(const json_t *object, const char *key)
{
    double number = 0;
    return loose_json_number(loose_json_get(object, key), &number) && number > 0;
}

static int find_image(const header *self, const char *name)
{
    shader *program = self->file->program;
    name = glsl_name(program, name);
    for (uint32_t i = 0; i < program->image_count; i++)
        if (text_equal(program->images[i].name, name))
            return (int)i;
    return -1;
}

static bool check_name(header *self, const char *name)
{
    move_to(self, name);
    if (!glsl_name_is_usable(name))
        return header_fail(self, "\"%s\" cannot be the name of a variable in a shader", name);
    bool taken = find_image(self, name) >= 0;
    for (uint32_t i = 0; i < self->file->program->uniform_count; i++)
        taken |= text_equal(self->file->fields[i].name, name);
    return !taken || header_fail(self, "the name \"%s\" is used twice", name);
}

static shader_image *add_image(header *self, const char *name, shader_image_kind kind)
{
    shader *program = self->file->program;
    if (!check_name(self, name))
        return NULL;
    if (program->image_count == SHADER_MOST_IMAGES) {
        header_fail(self, "a shader may have at most %d images and buffers", SHADER_MOST_IMAGES);
        return NULL;
    }
    program->images[program->image_count] = (shader_image){glsl_name(program, name), kind};
    return &program->images[program->image_count++];
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(loose_json_get(object, key));
}

static bool has_type(const json_t *input, const char *type)
{
    return text_of(input, "TYPE") && strcasecmp(text_of(input, "TYPE"), type) == 0;
}

/* The one that a chain feeds comes first. */
static bool read_image_inputs(header *self, const json_t *inputs)
{
    static const char *const leaders[] = {"inputImage", "startImage"};
    shader *program = self->file->program;
    for (size_t round = 0; round <= COUNT_OF(leaders); round++) {
        for (size_t i = 0; i < json_array_size(inputs); i++) {
            const char *name = text_of(json_array_get(inputs, i), "NAME");
            size_t rank = 0;
            while (rank < COUNT_OF(leaders) && !text_equal(name, leaders[rank]))
                rank++;
            if (!name || rank != round || !has_type(json_array_get(inputs, i), "image"))
                continue;
            if (!add_image(self, name, SHADER_INPUT))
                return false;
            program->input_names[program->image_count - 1] = rank ? shared_attach_text(program, name) : "in";
        }
    }
    return true;
}

static bool read_sound_input(header *self, const json_t *input, const char *name, shader_image_kind kind)
{
    shader_image *added = add_image(self, name, kind);
    self->file->program->listens = true;
    double samples = USUAL_SAMPLES;
    loose_json_number(loose_json_get(input, "MAX"), &samples);
    if (added)
        added->samples = (int)CLAMP(samples, 1, SHADER_MOST_SIDE);
    return added;
}

static bool read_input(header *self, const json_t *input, size_t index)
{
    static const struct {
        const char *name;
        shader_type type;
    } types[] = {{"float", SHADER_FLOAT}, {"point2D", SHADER_POINT}, {"color", SHADER_COLOR}, {"long", SHADER_INT},
                 {"int", SHADER_INT},     {"bool", SHADER_BOOL},     {"event", SHADER_EVENT}};
    const char *name = text_of(input, "NAME"), *type = text_of(input, "TYPE");
    if (!name)
        return header_fail(self, "input %zu has no NAME", index + 1);
    if (has_type(input, "image"))
        return true;
    if (has_type(input, "audio") || has_type(input, "audioFFT"))
        return read_sound_input(self, input, name, has_type(input, "audio") ? SHADER_WAVE : SHADER_SPECTRUM);
    if (!check_name(self, name))
        return false;
    if (self->file->program->uniform_count == SHADER_MOST_VALUES)
        return header_fail(self, "a shader may have at most %d value inputs", SHADER_MOST_VALUES);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (has_type(input, types[i].name)) {
            header_add_value(self, input, name, types[i].type);
            return true;
        }
    }
    if (!type)
        return header_fail(self, "\"%s\" has no TYPE", name);
    move_to(self, type);
    return header_fail(
        self,
        "the TYPE of \"%s\" must be float, bool, long, point2D, color, event, image, audio or audioFFT, not \"%s\"",
        name, type);
}

static bool read_import(header *self, const char *name, const json_t *entry)
{
    if (!name)
        return header_fail(self, "an IMPORTED image has no NAME");
    const char *path = json_is_string(entry) ? json_string_value(entry) : text_of(entry, "PATH");
    if (!add_image(self, name, SHADER_IMPORTED))
        return false;
    if (!path || !*path)
        return header_fail(self, "\"%s\" needs the PATH of one image", name);
    char *kept = (char *)shared_attach_text(self->file, path);
    for (char *slash = kept; (slash = strchr(slash, '\\'));)
        *slash = '/';
    self->file->imports[self->file->program->image_count - 1] = (isf_import){kept, line_of(self)};
    return true;
}

/* Older files have a list. */
static bool read_imports(header *self, json_t *imports)
{
    move_to(self, "IMPORTED");
    const char *name;
    json_t *entry;
    json_object_foreach (imports, name, entry)
        if (!read_import(self, name, entry))
            return false;
    for (size_t i = 0; (entry = json_array_get(imports, i)); i++)
        if (!read_import(self, text_of(entry, "NAME"), entry))
            return false;
    return true;
}

static bool read_size(header *self, const json_t *given, const char *key, formula *size)
{
    if (!given)
        return true;
    const char *names[SHADER_MOST_VALUES] = {0};
    for (uint32_t i = 0; i < self->file->program->uniform_count; i++)
        names[i] = self->file->fields[i].name;
    char *text = json_is_string(given) ? text_copy(json_string_value(given)) : doc_json_text(given, 0);
    scrim_status status;
    bool good = formula_parse(self->file->program, names, text, size, &status);
    if (!good) {
        move_to(self, text);
        header_fail(self, "%s \"%.80s\": %s", key, text, status.message);
    }
    free(text);
    return good;
}

/* In version 1, the persistent buffers are a list of names, or an object that may give their sizes and precision. */
static const json_t *older_entry(const json_t *persistent, const char *name)
{
    for (size_t i = 0; i < json_array_size(persistent); i++)
        if (text_equal(json_string_value(json_array_get(persistent, i)), name))
            return json_array_get(persistent, i);
    return json_object_get(persistent, name);
}

static bool read_target(header *self, const json_t *pass, const json_t *persistent, shader_step *step)
{
    shader *program = self->file->program;
    const char *name = text_of(pass, "TARGET");
    step->target = -1;
    if (!name || !*name)
        return true;
    step->target = find_image(self, name);
    if (step->target < 0 || program->images[step->target].kind != SHADER_BUFFER) {
        if (!add_image(self, name, SHADER_BUFFER))
            return false;
        step->target = (int)program->image_count - 1;
    }
    const json_t *older = older_entry(persistent, name);
    shader_image *buffer = &program->images[step->target];
    buffer->persistent |= older || is_set(pass, "PERSISTENT");
    buffer->is_float |= is_set(older, "FLOAT") || is_set(pass, "FLOAT");
    program->persistent |= buffer->persistent;
    static const char *const sides[] = {"WIDTH", "HEIGHT"};
    for (int axis = 0; axis < 2; axis++) {
        const json_t *side = loose_json_get(pass, sides[axis]);
        if (!read_size(self, side ? side : loose_json_get(older, sides[axis]), sides[axis], &step->size[axis]))
            return false;
    }
    return true;
}

static bool read_passes(header *self, const json_t *passes, const json_t *persistent)
{
    shader *program = self->file->program;
    move_to(self, "PASSES");
    if (passes && !json_is_array(passes))
        return header_fail(self, "PASSES must be a list in [ ]");
    if (json_array_size(passes) > SHADER_MOST_STEPS)
        return header_fail(self, "a shader may have at most %d passes", SHADER_MOST_STEPS);
    program->step_count = MAX((uint32_t)json_array_size(passes), 1);
    for (uint32_t i = 0; i < program->step_count; i++)
        if (!read_target(self, json_array_get(passes, i), persistent, &program->steps[i]))
            return false;
    return true;
}

bool header_read(header *self, const json_t *root)
{
    const char *description = text_of(root, "DESCRIPTION");
    self->file->description = shared_attach_text(self->file, description && *description ? description : "A shader.");
    const json_t *inputs = loose_json_get(root, "INPUTS");
    move_to(self, "INPUTS");
    if (inputs && !json_is_array(inputs))
        return header_fail(self, "INPUTS must be a list in [ ]");
    if (!read_image_inputs(self, inputs))
        return false;
    move_to(self, "INPUTS");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (!read_input(self, json_array_get(inputs, i), i))
            return false;
    return read_imports(self, loose_json_get(root, "IMPORTED")) &&
           read_passes(self, loose_json_get(root, "PASSES"), loose_json_get(root, "PERSISTENT_BUFFERS"));
}
