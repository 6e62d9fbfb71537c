#include "gl/project/map.h"

#include "base/shared.h"

/* The nearest and the farthest triangle of four places in a pixel, and the part of it that each gets. */
static const char picking[] = GLSL(
    uniform sampler2D directions, numbers;
    uniform vec4 to_numbers;
    uniform bool fill;
    const vec2 offsets[4] = vec2[](vec2(-1, -3), vec2(3, -1), vec2(-3, 1), vec2(1, 3));
    void main() {
        ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(numbers, 0) - 1;
        vec2 direction = texelFetch(directions, pixel, 0).xy, pitch = pitch_at(directions, pixel);
        vec2 hits[4], nearest = vec2(0.0), farthest = vec2(1e30, 0.0), parts = vec2(0.0);
        for (int i = 0; i < 4; i++) {
            vec2 place = (direction + offsets[i] / 8.0 * pitch) * to_numbers.xy + to_numbers.zw;
            hits[i] = direction.x < 1e29 ? texelFetch(numbers, clamp(ivec2(place), ivec2(0), last), 0).xy : vec2(0.0);
            nearest = hits[i].x > nearest.x ? hits[i] : nearest;
            farthest = hits[i].y > 0.0 && hits[i].x <= farthest.x ? hits[i] : farthest;
        }
        for (int i = 0; i < 4; i++) {
            bool is_far = hits[i].y != nearest.y && (hits[i].y == farthest.y || 2.0 * hits[i].x < nearest.x + farthest.x);
            parts += hits[i].y == 0.0 ? vec2(0.0) : is_far ? vec2(0.0, 0.25) : vec2(0.25, 0.0);
        }
        result = vec4(nearest.y, farthest.y, fill ? parts / max(parts.x + parts.y, 0.25) : parts);
    });

/* From one pixel's direction to the next's. */
static const char pitching[] = GLSL(
    uniform float plain_pitch;
    vec2 pitch_at(sampler2D directions, ivec2 pixel) {
        ivec2 first = max(pixel - 1, 0), after = min(pixel + 1, textureSize(directions, 0) - 1);
        vec2 pitch = (texelFetch(directions, after, 0).xy - texelFetch(directions, first, 0).xy) / vec2(max(after - first, 1));
        return min(pitch.x, pitch.y) > 0.0 && max(pitch.x, pitch.y) < 1e20 ? pitch : vec2(plain_pitch);
    });

/* Each column of `planes` gives a corner's weight over z, from a ray. */
static const char meeting[] = GLSL(
    uniform sampler2D directions, picks;
    uniform int layer, first, count, surface;
    ivec2 pixel;
    ivec3 corners;
    mat3 points, planes;
    vec3 ray;
    vec4 pick;
    bool meet() {
        pixel = ivec2(gl_FragCoord.xy);
        pick = texelFetch(picks, pixel, 0);
        int triangle = int(pick[layer]) - first;
        if (pick[layer + 2] == 0.0 || triangle < 0 || triangle >= count)
            return false;
        corners = ivec3(corner_of(triangle, 0), corner_of(triangle, 1), corner_of(triangle, 2));
        points = mat3(point_of(corners.x), point_of(corners.y), point_of(corners.z));
        ray = vec3(texelFetch(directions, pixel, 0).xy, 1.0);
        vec3 second = points[1] - points[0], third = points[2] - points[0], normal = cross(second, third);
        float volume = dot(normal, points[0]);
        planes[1] = cross(third, points[0]) / volume;
        planes[2] = cross(points[0], second) / volume;
        planes[0] = normal / volume - planes[1] - planes[2];
        return volume != 0.0;
    }
    vec3 nearness_plane() {
        vec3 normal = cross(points[1] - points[0], points[2] - points[0]);
        return normal / dot(normal, points[0]);
    });

static const char planing[] = GLSL(
    void main() {
        if (!meet())
            discard;
        result = vec4(nearness_plane(), surface);
    });

static const char aiming[] = GLSL(
    uniform vec2 texels;
    uniform bool aligned;
    void main() {
        if (!meet())
            discard;
        vec3 base = place_of(corners.x), nearness = nearness_plane();
        mat3 to_place = outerProduct(base, nearness) + outerProduct(place_of(corners.y) - base, planes[1]) +
                        outerProduct(place_of(corners.z) - base, planes[2]);
        vec3 place = to_place * ray;
        vec2 unit = place.xy / place.z, pitch = pitch_at(directions, pixel);
        vec2 across = (to_place[0].xy - unit * to_place[0].z) * pitch.x, down = (to_place[1].xy - unit * to_place[1].z) * pitch.y;
        vec2 shrink = sqrt(across * across + down * down) / abs(place.z) * texels;
        unit = aligned ? gl_FragCoord.xy / texels : place.z > 0.0 ? clamp(unit, -1e6, 1e6) : vec2(-1e6);
        ivec2 code = aligned ? ivec2(64) : ivec2(clamp(64.5 + 8.0 * log2(max(shrink, 1e-9)), 0.0, 127.0));
        result = vec4(unit, surface << 14 | code.y << 7 | code.x, pick[layer + 2]);
    });

/* Lines along the edges of triangles that are large enough, and where a neighbour shows an outline or a crease. */
static const char wiring[] = GLSL(
    uniform float least_wired;
    bool is_outline(ivec2 next, vec2 pitch) {
        float number = texelFetch(picks, clamp(pixel + next, ivec2(0), textureSize(picks, 0) - 1), 0).x;
        int triangle = int(number) - first;
        if (triangle < 0 || triangle >= count)
            return true;
        vec3 a = point_of(corner_of(triangle, 0)), own = nearness_plane();
        vec3 normal = cross(point_of(corner_of(triangle, 1)) - a, point_of(corner_of(triangle, 2)) - a);
        float nearness = dot(own, ray), jump = abs(dot(normal, ray) / dot(normal, a) - nearness);
        return abs(dot(normalize(normal), normalize(own))) < 0.9 || jump > 2.0 * pitch.x * (nearness + length(own.xy));
    }
    void main() {
        if (!meet())
            discard;
        vec2 pitch = pitch_at(directions, pixel), least = vec2(1e30), most = vec2(-1e30);
        float inside = 1e30;
        for (int i = 0; i < 3; i++) {
            inside = min(inside, abs(dot(planes[i], ray)) / max(length(planes[i].xy), 1e-20));
            least = min(least, points[i].xy / max(points[i].z, 1e-6));
            most = max(most, points[i].xy / max(points[i].z, 1e-6));
        }
        float ink = max(most.x - least.x, most.y - least.y) >= least_wired * pitch.x ? 1.25 - inside / pitch.x : 0.0;
        if (is_outline(ivec2(1, 0), pitch) || is_outline(ivec2(0, 1), pitch) || is_outline(ivec2(-1, 0), pitch) ||
            is_outline(ivec2(0, -1), pitch))
            ink = 1.0;
        result = vec4(clamp(ink, 0.0, 1.0), 0.0, surface << 14, pick[layer + 2]);
    });

typedef struct mapping {
    gl_projection_map *self;
    const gl_pass *job;
    projection parts;
    gl_image *picks;
} mapping;

static gl_image *take_image(const gl_pass *job)
{
    return gl_image_take(job->gl, GL_RGBA32F, job->what->pass.width, job->what->pass.height);
}

static GLuint use_program(const mapping *work, const gl_shader *shader)
{
    const lens *ideal = &work->parts.head->beam.optics.ideal;
    const GLuint program = gl_program_use(work->job->gl, shader);
    gl_set_texture(program, "directions", 3, work->self->directions.image->texture);
    gl_set_float(program, "plain_pitch", (float)(1 / (ideal->throw_ratio * ideal->width)));
    return program;
}

/* Where the beam's own lens will do, the four places of a pixel are exactly four of the finer ones. */
static lens finer_lens(const beam *own)
{
    enum { LONGEST = 8192 };
    lens finer = own->optics.ideal;
    const double longer = MAX(finer.width, finer.height), scale = longer > LONGEST ? 1 : MIN(2, LONGEST / longer);
    if (finer.distortion[0] != 0 || finer.distortion[1] != 0 || own->optics.warp.count || scale < 2)
        return beam_plain_lens(own, (int)(scale * finer.width), (int)(scale * finer.height));
    finer.width *= 2;
    finer.height *= 2;
    return finer;
}

static void pick_triangles(const mapping *work)
{
    const lens finer = finer_lens(&work->parts.head->beam);
    gl_image *numbers = gl_image_take(work->job->gl, GL_RG32F, (int)finer.width, (int)finer.height);
    gl_caster_draw(&work->self->caster, work->job, &finer, numbers);
    gl_image_target(work->picks);
    const GLuint program = use_program(work, &(gl_shader){.fragment = {pitching, picking}});
    const double focal = finer.throw_ratio * finer.width;
    double centre[2];
    lens_pixel_of_direction(&finer, (double[2]){0}, centre);
    gl_set_texture(program, "numbers", 4, numbers->texture);
    gl_set_floats(program, "to_numbers", 4, (float[4]){focal, focal, centre[0], centre[1]});
    gl_set_int(program, "fill", work->parts.head->style != PROJECT_LIGHT);
    gl_draw_whole(work->job->gl);
    shared_release(numbers);
}

static void meet_surfaces(const mapping *work, const char *main_piece, int layer, gl_image *target)
{
    const gl_pass *job = work->job;
    gl_image_target(target);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    const GLuint program = use_program(work, &(gl_shader){.fragment = {gl_mesh_piece, pitching, meeting, main_piece}});
    gl_set_texture(program, "picks", 4, work->picks->texture);
    gl_set_int(program, "layer", layer);
    gl_set_float(program, "least_wired", PROJECTION_LEAST_WIRED);
    for (uint32_t i = 0, first = 1; i < work->parts.head->surface_count; i++) {
        const mesh *shape = job->what->blocks.items[i];
        const picture *shown = job->what->inputs.items[i] ? job->what->inputs.items[i] : &job->gl->nothing->base;
        gl_caster_bind(&work->self->caster, job, program, i);
        gl_set_int(program, "first", (int)first);
        gl_set_int(program, "count", (int)shape->triangle_count);
        gl_set_int(program, "surface", (int)i + 1);
        gl_set_floats(program, "texels", 2, (float[2]){shown->width, shown->height});
        gl_set_int(program, "aligned", work->parts.surfaces[i].mapping == MAPPING_ALIGNED);
        gl_directions_scissor(&work->self->directions, job, i);
        gl_draw_whole(job->gl);
        first += shape->triangle_count;
    }
    glDisable(GL_SCISSOR_TEST);
}

void gl_projection_map_make(gl_projection_map *self, const gl_pass *job)
{
    const mapping work = {self, job, projection_read(job->what->details.items), take_image(job)};
    gl_directions_update(&self->directions, job);
    pick_triangles(&work);
    for (int layer = 0; layer < GL_MAP_LAYERS; layer++) {
        shared_release(self->layers[layer]);
        self->layers[layer] = take_image(job);
        meet_surfaces(&work, work.parts.head->style == PROJECT_WIRE ? wiring : aiming, layer, self->layers[layer]);
        if (work.parts.head->partner_count < 2)
            continue;
        gl_image *planes = take_image(job);
        meet_surfaces(&work, planing, layer, planes);
        gl_shares_apply(&self->warps, job, self->directions.image, planes, self->layers[layer]);
        shared_release(planes);
    }
    shared_release(work.picks);
}

void gl_projection_map_finish(gl_projection_map *self)
{
    gl_caster_finish(&self->caster);
    gl_directions_finish(&self->directions);
    gl_offsets_finish(&self->warps);
    for (int layer = 0; layer < GL_MAP_LAYERS; layer++)
        shared_release(self->layers[layer]);
}
