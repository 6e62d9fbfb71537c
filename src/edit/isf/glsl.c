#include "isf/glsl.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"

/* Each list of words begins and ends with a space. */
static const char clock_words[] = " TIME TIMEDELTA DATE FRAMEINDEX ";
static const char other_isf_words[] = " PASSINDEX RENDERSIZE main ";
/* Older shaders use these as names. */
static const char reserved_words[] =
    " active asm cast class common enum extern external filter fixed goto half inline input interface long namespace"
    " noinline output packed partition public resource row_major short sizeof static superp template this typedef union"
    " unsigned using buffer shared image1D image2D image3D coherent volatile restrict readonly writeonly ";
/* And these, where they do not begin a declaration. */
static const char qualifier_words[] = " sample smooth flat patch centroid noperspective precise subroutine layout ";

static const struct {
    const char *old, *now;
} replacements[] = {
    {"main", "isf_main"},
    {"gl_FragColor", "isf_FragColor"},
    {"gl_FragCoord", "isf_FragCoord()"},
    {"vv_FragNormCoord", "isf_FragNormCoord"},
    {"vv_vertShaderInit", "isf_vertShaderInit"},
    {"dFdy", "isf_dFdy"},
    {"texture2D", "isf_texture"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DProj", "textureProj"},
    {"texture2DRect", "IMG_PIXEL"},
    {"sampler2DRect", "sampler2D"},
    {"attribute", "in"},
    {"ftransform", "isf_corner"},
    {"gl_Vertex", "isf_corner()"},
    {"gl_ModelViewProjectionMatrix", "mat4(1.0)"},
};

/* These come before the shader's own uniforms, whose names may hide a built-in function. */
static const char common_prelude[] =
    "uniform int PASSINDEX, FRAMEINDEX;\n"
    "uniform float TIME, TIMEDELTA, isf_upsideDown;\n"
    "uniform vec2 RENDERSIZE;\n"
    "uniform vec4 DATE;\n"
    "vec4 isf_texture(sampler2D image, vec2 at) { return textureLod(image, at, 0.0); }\n"
    "vec4 isf_texture(sampler2D image, vec2 at, float bias) { return isf_texture(image, at); }\n"
    "vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }\n"
    "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return isf_texture(image, at); }\n"
    "vec4 IMG_PIXEL(sampler2D image, vec2 at) { return isf_texture(image, at / IMG_SIZE(image)); }\n"
    "vec4 IMG_THIS_PIXEL(sampler2D image) { return isf_texture(image, isf_FragNormCoord); }\n"
    "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return IMG_THIS_PIXEL(image); }\n"
    "void isf_main();\n";

static const char vertex_prelude[] =
    "vec4 isf_corner() { return vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }\n"
    "void isf_vertShaderInit() { gl_Position = isf_corner(); isf_FragNormCoord = gl_Position.xy * 0.5 + 0.5; }\n"
    "void main() { isf_vertShaderInit(); isf_main(); gl_Position.y *= 1.0 - 2.0 * isf_upsideDown; }\n";

static const char fragment_prelude[] =
    "layout(location = 0) out vec4 isf_result;\n"
    "vec4 isf_FragColor = vec4(0.0);\n"
    "vec4 isf_FragCoord() {\n"
    "    return vec4(gl_FragCoord.x, abs(RENDERSIZE.y * isf_upsideDown - gl_FragCoord.y), gl_FragCoord.zw);\n"
    "}\n"
    "#define isf_dFdy(of) (dFdy(of) * (1.0 - 2.0 * isf_upsideDown))\n"
    "void main() {\n"
    "    isf_main();\n"
    "    vec4 known = mix(isf_FragColor, vec4(0.0), isnan(isf_FragColor)), shown = clamp(known, 0.0, 1.0);\n"
    "    isf_result = isf_upsideDown > 0.0 ? vec4(shown.rgb * shown.a, shown.a) : known;\n"
    "}\n";

typedef struct word {
    const char *start;
    int size;
} word;

typedef struct translator {
    shader *self;
    glsl_stage stage;
    const char *at;
    text_buffer out;
    word before;
    word color; /* the fragment stage's own name for its output */
    int depth;  /* of brackets and braces */
    bool has_main;
} translator;

static bool is_letter(char letter)
{
    return (isascii(letter) && isalnum(letter)) || letter == '_';
}

/* The word that comes next on the line, which may be empty. */
static word word_at(const char *at)
{
    word found = {at + strspn(at, " \t")};
    while (is_letter(found.start[found.size]))
        found.size++;
    return found;
}

static const char *after(word last)
{
    return last.start + last.size;
}

static bool same(word a, word b)
{
    return a.size && a.size == b.size && memcmp(a.start, b.start, (size_t)a.size) == 0;
}

static bool is(word given, const char *text)
{
    return same(given, (word){text, (int)strlen(text)});
}

static bool is_among(word given, const char *list)
{
    for (word each = word_at(list); each.size; each = word_at(after(each)))
        if (same(given, each))
            return true;
    return false;
}

bool glsl_name_is_usable(const char *name)
{
    word whole = word_at(name);
    return is(whole, name) && !isdigit((unsigned char)*name) && !is_among(whole, clock_words) &&
           !is_among(whole, other_isf_words) && !text_starts_with(name, "gl_") && !text_starts_with(name, "isf_");
}

const char *glsl_name(shader *owner, const char *name)
{
    bool taken = is_among(word_at(name), reserved_words) || is_among(word_at(name), qualifier_words);
    char *text = text_format("%s%s", taken ? SHADER_RENAMED : "", name);
    const char *kept = shared_attach_text(owner, text);
    free(text);
    return kept;
}

/* With each comment as a space and its line breaks. Some compilers refuse what people write in comments. */
static char *without_comments(const char *at)
{
    text_buffer out = {0};
    while (*at) {
        bool block = at[0] == '/' && at[1] == '*', line = at[0] == '/' && at[1] == '/';
        const char *closing = block ? strstr(at + 2, "*/") : NULL;
        if (!line && !closing) {
            bool hard_space = text_starts_with(at, "\xC2\xA0"); /* as pasted from a web page */
            text_add_bytes(&out, hard_space ? " " : at, 1);
            at += 1 + hard_space;
            continue;
        }
        text_add(&out, " ");
        for (const char *end = line ? at + strcspn(at, "\n") : closing + 2; at < end; at++)
            if (*at == '\n')
                text_add(&out, "\n");
    }
    return text_take(&out);
}

static bool needs_renaming(const translator *work, word given)
{
    if (is_among(given, reserved_words))
        return true;
    word next = word_at(after(given));
    bool declares = is(given, "layout") ? *next.start == '(' : next.size > 0;
    return is_among(given, qualifier_words) && (is(work->before, "define") || !declares);
}

static const char *replacement_of(const translator *work, word given)
{
    if (is(given, "varying"))
        return work->stage == GLSL_VERTEX ? "out" : "in";
    if (same(given, work->color))
        return "isf_FragColor";
    for (size_t i = 0; i < COUNT_OF(replacements); i++)
        if (is(given, replacements[i].old))
            return replacements[i].now;
    return NULL;
}

/* Takes "out vec4 NAME;" out of a fragment shader, with any layout(...) before it. */
static bool take_output(translator *work, word first)
{
    size_t to_bracket = strcspn(first.start, ")\n");
    if (is(first, "layout") && first.start[to_bracket] == ')')
        first = word_at(first.start + to_bracket + 1);
    word type = word_at(after(first)), name = word_at(after(type));
    const char *end = word_at(after(name)).start;
    if (!is(first, "out") || !is(type, "vec4") || *end != ';')
        return false;
    work->color = name;
    work->at = end + 1;
    return true;
}

static void translate_word(translator *work, word given)
{
    work->at = after(given);
    if (work->stage == GLSL_FRAGMENT && !work->depth && (is(given, "out") || is(given, "layout")) &&
        take_output(work, given))
        return;
    work->has_main |= is(given, "main");
    work->self->leaves_gaps |= is_among(given, " discard gl_Position ");
    work->self->timed |= is_among(given, clock_words);
    const char *replacement = replacement_of(work, given);
    size_t to_bracket = is(given, "gl_FragData") ? strcspn(work->at, "]\n") : 0;
    if (to_bracket && work->at[to_bracket] == ']') {
        replacement = "isf_FragColor";
        work->at += to_bracket + 1;
    }
    if (replacement)
        text_add(&work->out, replacement);
    else
        text_add_format(&work->out, "%s%.*s", needs_renaming(work, given) ? SHADER_RENAMED : "", given.size,
                        given.start);
    work->before = given;
}

static void translate_next(translator *work)
{
    char next = *work->at;
    if (is_letter(next)) {
        translate_word(work, word_at(work->at));
    } else if (next == '#' && is_among(word_at(work->at + 1), " version extension ")) {
        work->at += strcspn(work->at, "\n");
    } else {
        work->depth += (next == '(' || next == '{') - (next == ')' || next == '}');
        text_add_bytes(&work->out, work->at++, 1);
    }
}

/* A name that the compiler refuses is a fault of the header, which begins on or near line 1. */
static void add_prelude(const shader *self, glsl_stage stage, text_buffer *out)
{
    static const char *const types[] = {[SHADER_FLOAT] = "float", [SHADER_POINT] = "vec2", [SHADER_COLOR] = "vec4",
                                        [SHADER_INT] = "int",     [SHADER_BOOL] = "bool",  [SHADER_EVENT] = "bool"};
    bool vertex = stage == GLSL_VERTEX;
    /* Where the driver has the extension, it forgives what Apple's does, such as an int returned for a float. */
    text_add(out, "#version 410 core\n#extension GL_ARB_shading_language_420pack : enable\n");
    text_add_format(out, "%s vec2 isf_FragNormCoord;\n%s%s", vertex ? "out" : "in", common_prelude,
                    vertex ? vertex_prelude : fragment_prelude);
    for (uint32_t i = 0; i < self->uniform_count; i++)
        text_add_format(out, "#line 1\nuniform %s %s;\n", types[self->uniforms[i].type], self->uniforms[i].name);
    for (uint32_t i = 0; i < self->image_count; i++) {
        const char *name = self->images[i].name;
        text_add_format(out, "#line 1\nuniform sampler2D %s;\n", name);
        text_add_format(out, "#define _%s_imgSize IMG_SIZE(%s)\n", name, name);
        text_add_format(out, "#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n", name, name);
        text_add_format(out, "#define _%s_flip false\n", name);
    }
    text_add(out, "#line 1\n");
}

bool glsl_translate(shader *self, glsl_stage stage, const char *text)
{
    char *bare = without_comments(text ? text : "void main() {}");
    translator work = {self, stage, bare};
    add_prelude(self, stage, &work.out);
    while (*work.at)
        translate_next(&work);
    text_add(&work.out, "\n");
    (stage == GLSL_VERTEX ? &self->vertex : &self->fragment)->glsl = shared_attach_text(self, work.out.data);
    free(work.out.data);
    free(bare);
    return work.has_main;
}
