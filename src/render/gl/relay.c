#include "gl/relay.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

/* Of the 128 that llvmpipe has, leaving room for the shader's own and for padding. */
enum { MOST_PARTS = 80 };

static const char keyword[] = "uniform ";

/* What follows the keyword: a type, a space, names between commas, and the semicolon at `end`. */
typedef struct declaration {
    const char *type, *names, *end;
} declaration;

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* Moves to the next name, and returns its length, or 0 at the end of the declaration. */
static int next_name(const char **at)
{
    *at += strspn(*at, ", ");
    return (int)strcspn(*at, ", ;");
}

static bool mentions(const char *text, const char *name, int length)
{
    for (const char *at = text; *at; at++)
        if (!strncmp(at, name, (size_t)length) && !is_in_name(at[length]) && (at == text || !is_in_name(at[-1])))
            return true;
    return false;
}

/* How many numbers it holds, or 0 if it cannot be relayed. */
static int parts_of(const declaration *found, const char *vertex)
{
    static const struct {
        const char *name;
        int parts;
    } types[] = {{"float ", 1}, {"vec2 ", 2},  {"vec3 ", 3}, {"vec4 ", 4},   {"int ", 1},  {"ivec2 ", 2},
                 {"ivec3 ", 3}, {"ivec4 ", 4}, {"mat2 ", 4}, {"mat3x2 ", 6}, {"mat3 ", 9}, {"mat4 ", 16}};
    if (found->names + strcspn(found->names, "[=;") != found->end)
        return 0;
    int each = 0, total = 0, length;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        each = text_starts_with(found->type, types[i].name) ? types[i].parts : each;
    for (const char *name = found->names; (length = next_name(&name)); name += length) {
        if (mentions(vertex, name, length))
            return 0;
        total += each;
    }
    return total;
}

/* Blocks are matched by their names, so a member can have the uniform's own name in the fragment stage. */
static void relay(const declaration *found, int number, text_buffer *vertex, text_buffer *copies, text_buffer *fragment)
{
    const int size = (int)(found->end - found->type);
    text_add_format(vertex, "uniform %.*s; out relay%d { flat %.*s; } relayed%d;\n", size, found->type, number, size,
                    found->type, number);
    text_add_format(fragment, "in relay%d { flat %.*s; };", number, size, found->type);
    int length;
    for (const char *name = found->names; (length = next_name(&name)); name += length)
        text_add_format(copies, "relayed%d.%.*s = %.*s; ", number, length, name, length, name);
}

void gl_relay_uniforms(const char *vertex, const char *fragment, text_buffer *new_vertex, text_buffer *new_fragment)
{
    text_buffer copies = {0};
    text_add(&copies, "");
    text_add_format(new_vertex, "#define main own_main\n%s\n#undef main\n", vertex);
    int used = 0;
    for (const char *at; (at = strstr(fragment, keyword)) && strchr(at, ';');) {
        const char *type = at + strlen(keyword);
        const declaration found = {type, type + strcspn(type, " ;"), strchr(at, ';')};
        const int parts = parts_of(&found, vertex);
        const bool relayed = parts && used + parts <= MOST_PARTS;
        text_add_bytes(new_fragment, fragment, (size_t)((relayed ? at : found.end + 1) - fragment));
        if (relayed)
            relay(&found, used += parts, new_vertex, &copies, new_fragment);
        fragment = found.end + 1;
    }
    text_add(new_fragment, fragment);
    text_add_format(new_vertex, "void main() { own_main(); %s}\n", copies.data);
    free(copies.data);
}
