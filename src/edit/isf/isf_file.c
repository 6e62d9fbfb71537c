#include "isf/isf_file.h"

#include <string.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"
#include "isf/glsl.h"
#include "isf/header.h"

/* Without a byte order mark, and with every kind of line break as LF. To free(), or null if it is not text. */
static char *plain_text(const isf_text *given, scrim_status *status)
{
    const char *at = given->size ? given->bytes : "", *end = at + given->size;
    if (memchr(at, 0, given->size)) {
        status_set(status, "%s:1: it is not plain text (save the file as UTF-8)", given->name);
        return NULL;
    }
    at += given->size >= 3 && memcmp(at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = memory_zeroed(given->size + 1);
    for (char *out = text; at < end; at++)
        if (*at != '\r' || at + 1 == end || at[1] != '\n')
            *out++ = *at == '\r' ? '\n' : *at;
    return text;
}

/* The first comment that holds an object. A licence may come before it. */
static const char *find_header(const char *at)
{
    while (*(at += strspn(at, " \t\n"))) {
        const char *inside = text_starts_with(at, "/*") ? at + 2 + strspn(at + 2, "* \t\n") : NULL;
        if (inside && *inside == '{')
            return inside;
        const char *closing = inside ? strstr(at + 2, "*/") : NULL;
        at = closing ? closing + 2 : at + strcspn(at, "\n");
    }
    return NULL;
}

static bool read_header(header *self)
{
    const char *start = find_header(self->text), *end = start ? strstr(start, "*/") : NULL;
    self->near = start ? start : self->text;
    if (!end)
        return header_fail(self, start ? "the header's comment is never closed"
                                       : "it must begin with a JSON header in a comment, such as /*{ }*/");
    int line = 1;
    scrim_status status;
    json_t *root = loose_json_parse(start, (size_t)(end - start), &line, &status);
    for (; !root && self->near < end && line > 1; self->near++)
        line -= *self->near == '\n';
    bool good = root ? header_read(self, root) : header_fail(self, "the header is not JSON: %s", status.message);
    json_decref(root);
    return good;
}

static bool translate(shader *program, glsl_stage stage, const char *name, const char *text, scrim_status *status)
{
    (stage == GLSL_VERTEX ? &program->vertex : &program->fragment)->file = shared_attach_text(program, name);
    return glsl_translate(program, stage, text) || status_fail(status, "%s:1: it has no main()", name);
}

static void finish_file(void *block)
{
    shared_release(((isf_file *)block)->program);
}

isf_file *isf_file_parse(const isf_text *fragment, const isf_text *vertex, scrim_status *status)
{
    isf_file *file = shared_create(sizeof *file, finish_file);
    file->program = shader_create();
    file->fields = shared_attach(file, SHADER_MOST_VALUES * sizeof *file->fields);
    char *text = plain_text(fragment, status), *vertex_text = text && vertex ? plain_text(vertex, status) : NULL;
    bool good = text && (vertex_text || !vertex) &&
                read_header(&(header){file, fragment->name, text, .status = status}) &&
                translate(file->program, GLSL_FRAGMENT, fragment->name, text, status) &&
                translate(file->program, GLSL_VERTEX, (vertex ? vertex : fragment)->name, vertex_text, status);
    free(text);
    free(vertex_text);
    if (good)
        return file;
    shared_release(file);
    return NULL;
}

static bool same_names(const char *const *a, const char *const *b)
{
    for (; a && b && *a && text_equal(*a, *b); a++)
        b++;
    return a && b ? !*a && !*b : a == b;
}

static bool same_field(const scrim_field *a, const scrim_field *b)
{
    return text_equal(a->name, b->name) && a->type == b->type && a->bytes == b->bytes && a->min == b->min &&
           a->max == b->max && text_equal(a->initial, b->initial) && text_equal(a->help, b->help) &&
           same_names(a->choices, b->choices);
}

bool isf_file_same_table(const isf_file *a, const isf_file *b)
{
    bool same = a->program->uniform_count == b->program->uniform_count && text_equal(a->description, b->description) &&
                same_names(a->program->input_names, b->program->input_names);
    for (uint32_t i = 0; same && i < a->program->uniform_count; i++)
        same = same_field(&a->fields[i], &b->fields[i]);
    return same;
}
