/* PASS_LUT, as one program with a line for each step. */
#include "gl/passes.h"

#include <assert.h>
#include <string.h>

#include "base/shared.h"
#include "plan/lut.h"

enum { TABLE_WIDTH = 1024, MOST_STEPS = LUT_MOST_IN_PASS * LUT_MOST_STEPS };

static_assert(GL_TEXEL_PIECES + MOST_STEPS + 2 <= GL_MOST_PIECES, "each step is a piece");
static_assert(TABLE_WIDTH == 1024 && 3 * MOST_STEPS == 144 && LUT_OCTAVE_BITS == 7 && LUT_OCTAVE_MIDDLE == 4096,
              "the shader has these as numbers");

/* A step has three `values`. Those of a matrix are its rows. Otherwise they are the scale and the size; the offset and
 * the table's first texel; and the weights of luma. A texel of `curves` is an entry, and the rise to the next. */
static const char beginning[] = GLSL(
    uniform sampler2D curves, cubes;
    uniform vec4 values[144];
    uniform vec2 stretch;
    uniform float amount, least, most;
    ivec2 folded(int texel) { return ivec2(texel & 1023, texel >> 10); }
    vec3 evenly(vec3 c, int s) { return c * values[s].xyz + values[s + 1].xyz; }
    vec3 by_octaves(vec3 c) {
        vec3 runs = abs(c) * 65536.0;
        vec3 above = vec3(floatBitsToInt(runs) - (126 << 23)) / 65536.0;
        return 4096.0 + sign(c) * mix(runs * 128.0, above, greaterThan(runs, vec3(1.0)));
    }
    vec3 entries(inout vec3 place, int s) {
        place = clamp(place, 0.0, values[s].w - 1.0);
        vec3 entry = min(floor(place), values[s].w - 2.0);
        place -= entry;
        return entry;
    }
    float curve(float entry, float part, int s) {
        vec2 found = texelFetch(curves, folded(int(entry) + int(values[s + 1].w)), 0).rg;
        return found.x + found.y * part;
    }
    vec3 three_curves(vec3 place, int s) {
        vec3 entry = entries(place, s) + vec3(0.0, 1.0, 2.0) * values[s].w;
        return vec3(curve(entry.r, place.r, s), curve(entry.g, place.g, s), curve(entry.b, place.b, s));
    }
    float gain(float key, int s) {
        vec3 place = by_octaves(vec3(key)), entry = entries(place, s);
        return curve(entry.r, place.r, s);
    }
    vec3 corner(float entry, int s) { return texelFetch(cubes, folded(int(entry) + int(values[s + 1].w)), 0).rgb; }
    vec3 cube(vec3 p, int s) {
        vec3 axes = vec3(1.0, values[s].w, values[s].w * values[s].w);
        float first = dot(entries(p, s), axes), last = first + axes.r + axes.g + axes.b;
        float more = max(p.r, p.g), less = min(p.r, p.g);
        float high = max(more, p.b), low = min(less, p.b), middle = max(less, min(more, p.b));
        float high_axis = p.b > more ? axes.b : p.r > p.g ? axes.r : axes.g;
        float low_axis = p.b < less ? axes.b : p.r > p.g ? axes.g : axes.r;
        return corner(first, s) * (1.0 - high) + corner(first + high_axis, s) * (high - middle) +
               corner(last - low_axis, s) * (middle - low) + corner(last, s) * low;
    }
    void main() {
        vec4 given = texel_at(ivec2(gl_FragCoord.xy * stretch));
        vec3 c = given.rgb;
        int s = -3;);

static const char ending[] = GLSL(
        result = vec4(clamp(mix(given.rgb, c, amount), least, most), given.a);
    });

static const char *line_for(const lut_step *step)
{
    static const char *const lines[] = {
        [LUT_MATRIX] = "s += 3; c = vec4(c, 1.0) * mat3x4(values[s], values[s + 1], values[s + 2]);\n",
        [LUT_CURVES] = "s += 3; c = three_curves(evenly(c, s), s);\n",
        [LUT_GAIN] = "s += 3; c *= gain(max(c.r, max(c.g, c.b)), s);\n",
        [LUT_LUMA_GAIN] = "s += 3; c *= gain(dot(c, values[s + 2].xyz), s);\n",
        [LUT_CUBE] = "s += 3; c = cube(evenly(c, s), s);\n",
    };
    static const char octave_curves[] = "s += 3; c = three_curves(by_octaves(c), s);\n";
    return step->kind == LUT_CURVES && step->octaves ? octave_curves : lines[step->kind];
}

typedef struct kept_tables {
    const lut *luts[LUT_MOST_IN_PASS]; /* each is null or holds a reference */
    const lut_step *steps[MOST_STEPS];
    int count;
    float values[MOST_STEPS][3][4];
    gl_image *curves, *cubes;
} kept_tables;

static void finish_tables(void *block)
{
    const kept_tables *self = block;
    for (int i = 0; i < LUT_MOST_IN_PASS; i++)
        shared_release(self->luts[i]);
    shared_release(self->curves);
    shared_release(self->cubes);
}

static size_t texels_of(const lut_step *step, bool cubes)
{
    return (step->kind == LUT_CUBE) != cubes ? 0 : lut_step_floats(step) / (cubes ? 4 : 1);
}

static void pack(float *out, const lut_step *step, size_t texels)
{
    if (step->kind == LUT_CUBE)
        memcpy(out, step->table, texels * sizeof(float[4]));
    else
        for (size_t i = 0; i < texels; i++) {
            out[2 * i] = step->table[i];
            out[2 * i + 1] = i + 1 < texels ? step->table[i + 1] - step->table[i] : 0;
        }
}

/* Puts the cubes, or else the curves, end to end in one texture. */
static gl_image *upload(gl_device *gl, kept_tables *self, bool cubes)
{
    const gl_layout layout = gl_layout_of(cubes ? GL_RGBA32F : GL_RG32F);
    size_t total = 0;
    for (int i = 0; i < self->count; i++) {
        const size_t texels = texels_of(self->steps[i], cubes);
        if (!texels)
            continue;
        ARRAY_RESERVE(gl->room, (total + texels + TABLE_WIDTH) * layout.bytes);
        pack((float *)(gl->room.items + total * layout.bytes), self->steps[i], texels);
        self->values[i][1][3] = (float)total;
        total += texels;
    }
    if (!total)
        return shared_retain(gl->nothing);
    const int rows = (int)(total + TABLE_WIDTH - 1) / TABLE_WIDTH;
    gl_image *made = gl_image_take(gl, layout.format, TABLE_WIDTH, rows);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, made->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, layout.channels, layout.type, gl->room.items);
    return made;
}

static void add_step(kept_tables *self, const lut_step *step)
{
    float(*values)[4] = self->values[self->count];
    self->steps[self->count++] = step;
    if (step->kind == LUT_MATRIX) {
        memcpy(values, step->matrix, sizeof step->matrix);
        return;
    }
    memcpy(values[0], step->scale, sizeof step->scale);
    memcpy(values[1], step->offset, sizeof step->offset);
    memcpy(values[2], step->matrix[0], sizeof step->matrix[0]);
    values[0][3] = (float)step->size;
}

static const kept_tables *tables_for(const gl_pass *job)
{
    const lut *luts[LUT_MOST_IN_PASS] = {0};
    assert(job->what->blocks.count <= LUT_MOST_IN_PASS);
    for (size_t i = 0; i < job->what->blocks.count; i++)
        luts[i] = job->what->blocks.items[i];
    kept_tables *self = *job->kept;
    if (self && !memcmp(self->luts, luts, sizeof luts))
        return self;
    shared_release(self);
    *job->kept = self = shared_create(sizeof *self, finish_tables);
    for (int i = 0; i < LUT_MOST_IN_PASS && luts[i]; i++) {
        self->luts[i] = shared_retain(luts[i]);
        for (int k = 0; k < luts[i]->count; k++)
            add_step(self, &luts[i]->steps[k]);
    }
    self->curves = upload(job->gl, self, false);
    self->cubes = upload(job->gl, self, true);
    return self;
}

void gl_lut(const gl_pass *job)
{
    const lut_details *details = (const lut_details *)job->what->details.items;
    const picture *in = job->what->inputs.items[0], *out = &job->out->base;
    if (!in) {
        gl_pass_through(job);
        return;
    }
    const kept_tables *tables = tables_for(job);
    const gl_texels texels = gl_source_stored(job->gl, in, gl_alpha_step_for(in, details->alpha, true));
    gl_shader shader = {.fragment[GL_TEXEL_PIECES] = beginning};
    gl_texels_pieces(&texels, shader.fragment);
    for (int i = 0; i < tables->count; i++)
        shader.fragment[GL_TEXEL_PIECES + 1 + i] = line_for(tables->steps[i]);
    shader.fragment[GL_TEXEL_PIECES + 1 + tables->count] = ending;

    gl_image_target(job->out);
    const GLuint program = gl_program_use(job->gl, &shader);
    gl_texels_bind(&texels, program);
    gl_set_texture(program, "curves", 3, tables->curves->texture);
    gl_set_texture(program, "cubes", 4, tables->cubes->texture);
    glUniform4fv(glGetUniformLocation(program, "values"), 3 * tables->count, tables->values[0][0]);
    gl_set_floats(program, "stretch", 2, (float[]){(float)in->width / out->width, (float)in->height / out->height});
    gl_set_float(program, "amount", details->amount);
    const bool light = job->gl->linear && !details->signal;
    gl_set_float(program, "least", light ? -LUT_MOST_LIGHT : 0);
    gl_set_float(program, "most", light ? LUT_MOST_LIGHT : 1);
    gl_draw_whole(job->gl);
    job->out->straight = true;
    job->out->base.opaque = gl_alpha_step_is_opaque(texels.step);
}
