#include "gl/project/shares.h"

#include "base/shared.h"

/* Adds a beam's weights, lit and in all, to red and green if it is the pass's own, and otherwise to blue and alpha. */
static const char weighing[] = GLSL(
    uniform sampler2D directions, planes, shadow, warp;
    uniform mat3x4 from_own;
    uniform vec2 range, distortion, scale, centre, shadow_centre;
    uniform float fold_squared, shadow_focal, shadow_slack, grazing;
    uniform bool is_own, has_warp;
    uniform ivec4 lights[8];

    float texel_lit(ivec2 place, float limit) { return step(texelFetch(shadow, place, 0).r, limit); }

    float part_lit(vec2 direction, float limit) {
        vec2 place = clamp(direction * shadow_focal + shadow_centre - 0.5, vec2(0.0), vec2(textureSize(shadow, 0)) - 1.01);
        ivec2 first = ivec2(place);
        vec2 part = place - vec2(first);
        return mix(mix(texel_lit(first, limit), texel_lit(first + ivec2(1, 0), limit), part.x),
                   mix(texel_lit(first + ivec2(0, 1), limit), texel_lit(first + 1, limit), part.x), part.y);
    }

    void main() {
        vec4 plane = texelFetch(planes, ivec2(gl_FragCoord.xy), 0);
        int surface = int(plane.w) - 1;
        if (surface < 0 || (lights[surface >> 7][surface >> 5 & 3] >> (surface & 31) & 1) == 0)
            discard;
        vec3 ray = vec3(texelFetch(directions, ivec2(gl_FragCoord.xy), 0).xy, 1.0);
        vec3 point = vec4(ray / dot(plane.xyz, ray), 1.0) * from_own, normal = vec4(plane.xyz, 0.0) * from_own;
        vec2 direction = point.xy / point.z;
        float squared = dot(direction, direction), side = dot(normal, point);
        vec2 place = direction * (1.0 + (distortion.x + distortion.y * squared) * squared) * scale + centre;
        if (has_warp)
            place += textureLod(warp, place, 0.0).xy;
        vec2 ramps = 4.0 * place * (1.0 - place);
        if (!(min(ramps.x, ramps.y) > 0.0 && point.z >= range.x && point.z <= range.y && squared <= fold_squared && side > 0.0))
            discard;
        float ramp = ramps.x * ramps.y, facing = side * side / (dot(normal, normal) * dot(point, point) * grazing * grazing);
        vec2 weights = vec2(ramp * ramp * min(facing, 1.0));
        if (shadow_focal > 0.0)
            weights.x *= part_lit(direction, (1.0 + shadow_slack) / point.z + (abs(normal.x) + abs(normal.y)) / (side * shadow_focal));
        result = is_own ? vec4(weights, 0.0, 0.0) : vec4(0.0, 0.0, weights);
    });

static const char sharing[] = GLSL(
    uniform sampler2D sums;
    uniform float exponent;
    void main() {
        vec4 sum = texelFetch(sums, ivec2(gl_FragCoord.xy), 0);
        if (!(sum.w > 0.0))
            discard;
        float share = sum.x + sum.z > 0.0 ? sum.x / (sum.x + sum.z) : sum.y / (sum.y + sum.w);
        result = vec4(1.0, 1.0, 1.0, pow(max(share, 1e-30), exponent));
    });

_Static_assert(PROJECTION_MOST_SURFACES <= 8 * 4 * 32, "`lights` has a bit for each surface");

void gl_offsets_finish(gl_offsets_list *self)
{
    ARRAY_EACH (each, *self) {
        free(each->table);
        shared_release(each->image);
    }
    ARRAY_FREE(*self);
}

/* Null if the partner has no warp. */
static const gl_image *warp_image(gl_offsets_list *warps, const gl_pass *job, uint32_t index, const optics *through)
{
    if (index == warps->count)
        ARRAY_PUSH(*warps, (gl_offsets){0});
    gl_offsets *kept = &warps->items[index];
    if (!through->warp.count)
        return NULL;
    if (!kept->table)
        *kept = (gl_offsets){NEW(warp_table), gl_image_take(job->gl, GL_RG32F, WARP_TABLE_SIDE, WARP_TABLE_SIDE)};
    if (warp_table_update(kept->table, through))
        gl_pairs_fill(kept->image, 0, WARP_TABLE_SIDE, (const float *)kept->table->offsets, WARP_TABLE_SIDE);
    return kept->image;
}

static void set_partner(GLuint program, const projection *parts, uint32_t index)
{
    const partner_terms terms = partner_terms_of(parts, index);
    glUniformMatrix3x4fv(glGetUniformLocation(program, "from_own"), 1, GL_FALSE, (const float *)terms.from_own);
    gl_set_floats(program, "range", 2, (float[2]){terms.near, terms.far});
    gl_set_floats(program, "distortion", 2, terms.distortion);
    gl_set_floats(program, "scale", 2, terms.scale);
    gl_set_floats(program, "centre", 2, terms.centre);
    gl_set_floats(program, "shadow_centre", 2, terms.shadow_centre);
    gl_set_float(program, "fold_squared", terms.fold_squared);
    gl_set_float(program, "shadow_focal", terms.shadow_focal);
    gl_set_float(program, "shadow_slack", terms.shadow_slack);
    gl_set_int(program, "is_own", index == 0);
    uint32_t lights[32] = {0};
    for (uint32_t i = 0; i < parts->head->surface_count; i++)
        lights[i / 32] |= (uint32_t)parts->lights[index * parts->head->surface_count + i] << i % 32;
    glUniform4iv(glGetUniformLocation(program, "lights"), 8, (const GLint *)lights);
}

void gl_shares_apply(gl_offsets_list *warps, const gl_pass *job, const gl_image *directions, const gl_image *planes,
                     gl_image *map)
{
    const projection parts = projection_read(job->what->details.items);
    gl_image *sums = gl_image_take(job->gl, GL_RGBA32F, map->base.width, map->base.height);
    gl_image_target(sums);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE);
    GLuint program = gl_program_use(job->gl, &(gl_shader){.fragment = {weighing}});
    gl_set_texture(program, "directions", 0, directions->texture);
    gl_set_texture(program, "planes", 1, planes->texture);
    gl_set_float(program, "grazing", PROJECTION_GRAZING);
    for (uint32_t i = 0; i < parts.head->partner_count; i++) {
        const gl_image *warp = warp_image(warps, job, i, &parts.partners[i].beam.optics);
        const gl_image *shadow = gl_image_of(job->what->inputs.items[parts.head->surface_count + i]);
        gl_set_texture(program, "shadow", 2, (shadow ? shadow : job->gl->nothing)->texture);
        gl_set_texture(program, "warp", 3, (warp ? warp : job->gl->nothing)->texture);
        gl_set_int(program, "has_warp", warp != NULL);
        set_partner(program, &parts, i);
        gl_draw_whole(job->gl);
    }
    gl_image_target(map);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    program = gl_program_use(job->gl, &(gl_shader){.fragment = {sharing}});
    gl_set_texture(program, "sums", 0, sums->texture);
    gl_set_float(program, "exponent", job->gl->linear ? 1 : 1 / parts.head->gamma);
    gl_draw_whole(job->gl);
    glDisable(GL_BLEND);
    shared_release(sums);
}
