#include "gl/filters.h"

#include <string.h>

#include "base/shared.h"
#include "plan/filters.h"

static const char shared_part[] = GLSL(
    uniform sampler2D source, other;
    uniform float ceiling;
    vec3 limited(vec3 rgb) { return clamp(rgb, 0.0, ceiling); });

/* Targets the pass's result, with its inputs as `source` and `other`. */
static GLuint begin(const gl_pass *job, const char *fragment)
{
    const float most_half_float = 65504;
    const recipe *what = job->what;
    const gl_image *source = gl_input(job, what->inputs.items[0], ALPHA_STRAIGHT);
    const gl_image *other = gl_input(job, what->inputs.count > 1 ? what->inputs.items[1] : NULL, ALPHA_STRAIGHT);
    gl_image_target(job->out);
    const GLuint program = gl_program_use(job->gl, &(gl_shader){.fragment = {shared_part, fragment}});
    gl_set_texture(program, "source", 0, source->texture);
    gl_set_texture(program, "other", 1, other->texture);
    gl_set_float(program, "ceiling", job->gl->linear ? most_half_float : 1);
    job->out->base.opaque = source->base.opaque;
    return program;
}

/* One program serves every list of steps, so that keying an effect never waits for the compiler. */
static const char recoloring[] = GLSL(
    const int MATRIX = 0, POWER = 1, KEY = 2, SPILL = 3, FRAME = 4, OVAL = 5, MASK = 6;
    uniform int count, kinds[16];
    uniform vec4 rows[48];
    float ramp(float value, vec2 line) { return smoothstep(0.0, 1.0, value * line.x + line.y); }
    void main() {
        vec2 at = gl_FragCoord.xy;
        vec4 pixel = unpremultiplied(texelFetch(source, ivec2(at), 0));
        vec4 second = unpremultiplied(texelFetch(other, min(ivec2(at), textureSize(other, 0) - 1), 0));
        for (int i = 0; i < count; i++) {
            vec4 a = rows[3 * i], b = rows[3 * i + 1], c = rows[3 * i + 2], color = vec4(pixel.rgb, 1.0);
            int kind = kinds[i];
            if (kind == MATRIX)
                pixel.rgb = vec3(dot(a, color), dot(b, color), dot(c, color));
            else if (kind == POWER)
                pixel.rgb = pow(max(pixel.rgb, 1e-30), a.xxx);
            else if (kind == KEY)
                pixel.a *= ramp(length(vec2(dot(a, color), dot(b, color))), c.xy);
            else if (kind == SPILL)
                pixel.rgb += c.rgb * max(dot(a, color) - abs(dot(b, color)), 0.0);
            else if (kind == FRAME)
                pixel.a *= ramp(at.x, a.xy) * ramp(at.x, a.zw) * ramp(at.y, b.xy) * ramp(at.y, b.zw);
            else if (kind == OVAL)
                pixel.rgb = mix(pixel.rgb, c.rgb, c.a * ramp(length(at * a.xz + a.yw), b.xy));
            else if (kind == MASK)
                pixel.a *= b.x * clamp(dot(a, vec4(second.rgb, 1.0)) * second.a, 0.0, 1.0) + b.y;
            else
                pixel.rgb += a.x * (pixel.rgb - second.rgb);
            pixel.rgb = limited(pixel.rgb);
        }
        result = premultiplied(pixel);
    });

_Static_assert(RECOLOR_MOST_STEPS == 16 && RECOLOR_SHARPEN == 7, "the shader must follow plan/filters.h");

void gl_recolor(const gl_pass *job)
{
    const recolor_step *steps = (const recolor_step *)job->what->details.items;
    const int count = (int)(job->what->details.count / sizeof *steps);
    const GLuint program = begin(job, recoloring);
    GLint kinds[RECOLOR_MOST_STEPS];
    GLfloat rows[RECOLOR_MOST_STEPS][3][4];
    for (int i = 0; i < count; i++) {
        kinds[i] = (GLint)steps[i].kind;
        memcpy(rows[i], steps[i].rows, sizeof rows[i]);
        job->out->base.opaque &= recolor_keeps_alpha(steps[i].kind);
    }
    gl_set_int(program, "count", count);
    glUniform1iv(glGetUniformLocation(program, "kinds"), count, kinds);
    glUniform4fv(glGetUniformLocation(program, "rows"), 3 * count, (const GLfloat *)rows);
    gl_draw_whole(job->gl);
}

static const char finding_edges[] = GLSL(
    uniform float amount, gain;
    vec3 near(int x, int y) {
        return texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(source, 0) - 1), 0).rgb;
    }
    void main() {
        vec3 falling = near(1, 1) - near(-1, -1), rising = near(1, -1) - near(-1, 1);
        vec3 across = falling + rising + 2.0 * (near(1, 0) - near(-1, 0));
        vec3 down = falling - rising + 2.0 * (near(0, 1) - near(0, -1));
        vec4 pixel = unpremultiplied(texelFetch(source, ivec2(gl_FragCoord.xy), 0));
        pixel.rgb = mix(pixel.rgb, limited(sqrt(across * across + down * down) * gain / 4.0), amount);
        result = premultiplied(pixel);
    });

void gl_edges(const gl_pass *job)
{
    const edging *how = (const edging *)job->what->details.items;
    const GLuint program = begin(job, finding_edges);
    gl_set_float(program, "amount", how->amount);
    gl_set_float(program, "gain", how->gain);
    gl_draw_whole(job->gl);
}

static const char displacing[] = GLSL(
    uniform vec2 shift;
    void main() {
        vec4 map = texelFetch(other, ivec2(gl_FragCoord.xy), 0);
        vec2 moved = (map.rg * 255.0 - 128.0 * map.a) / 127.0 * shift;
        result = textureLod(source, (gl_FragCoord.xy - moved) / vec2(textureSize(source, 0)), 0.0);
    });

static const char fringing[] = GLSL(
    uniform vec2 shift;
    uniform float spread;
    void main() {
        vec2 size = vec2(textureSize(source, 0)), at = gl_FragCoord.xy, moved = (at - size / 2.0) * spread + shift;
        vec4 red = textureLod(source, (at - moved) / size, 0.0), blue = textureLod(source, (at + moved) / size, 0.0);
        vec4 green = texelFetch(source, ivec2(at), 0);
        result = vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
    });

void gl_remap(const gl_pass *job)
{
    const remapping *how = (const remapping *)job->what->details.items;
    const GLuint program = begin(job, how->kind == REMAP_DISPLACE ? displacing : fringing);
    gl_set_floats(program, "shift", 2, how->shift);
    gl_set_float(program, "spread", how->spread);
    gl_draw_whole(job->gl);
}

/* A smoothing_stage along one axis. */
static const char resampling[] = GLSL(
    uniform sampler2D source;
    uniform int axis, stride, parts, first, taps, centre;
    uniform float falloff;
    void main() {
        ivec2 place = ivec2(gl_FragCoord.xy), along = ivec2(1 - axis, axis), line = place * along.yx;
        int scaled = place[axis] * stride, start = scaled / parts + first, last = textureSize(source, 0)[axis] - 1;
        float peak = float(centre) + float(scaled % parts) / float(parts), total = 0.0;
        vec4 sum = vec4(0.0);
        for (int tap = 0, count = falloff > 0.0 ? taps : min(taps, last + 1 - start); tap < count; tap++) {
            float away = float(tap) - peak, weight = exp(-away * away * falloff);
            sum += weight * texelFetch(source, line + along * clamp(start + tap, 0, last), 0);
            total += weight;
        }
        result = sum / total;
    });

static void resample(gl_device *gl, gl_image *to, const gl_image *from, const smoothing_stage *stage, int axis)
{
    gl_image_target(to);
    const GLuint program = gl_program_use(gl, &(gl_shader){.fragment = {resampling}});
    gl_set_texture(program, "source", 0, from->texture);
    gl_set_int(program, "axis", axis);
    gl_set_int(program, "stride", stage->stride);
    gl_set_int(program, "parts", stage->parts);
    gl_set_int(program, "first", stage->first);
    gl_set_int(program, "taps", stage->taps);
    gl_set_int(program, "centre", stage->centre);
    gl_set_float(program, "falloff", stage->falloff);
    gl_draw_whole(gl);
}

void gl_smooth(const gl_pass *job)
{
    const int size[2] = {job->what->pass.width, job->what->pass.height};
    smoothing_stage stages[2];
    const int count = smoothing_stages((const smoothing *)job->what->details.items, size, stages);
    const gl_image *from = gl_input(job, job->what->inputs.items[0], ALPHA_STRAIGHT);
    const int *small = stages[0].size;
    gl_image *flat = gl_image_take(job->gl, GL_RGBA16F, size[0], small[1]);
    gl_image *between = count > 1 ? gl_image_take(job->gl, GL_RGBA16F, small[0], small[1]) : NULL;
    resample(job->gl, flat, from, &stages[0], 1);
    resample(job->gl, between ? between : job->out, flat, &stages[0], 0);
    if (between) {
        resample(job->gl, flat, between, &stages[1], 0);
        resample(job->gl, job->out, flat, &stages[1], 1);
    }
    job->out->base.opaque = from->base.opaque;
    shared_release(between);
    shared_release(flat);
}
