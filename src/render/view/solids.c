/* What each sample sees: the floor, and over it the meshes. */
#include "view/frame.h"

#include <stdio.h>

/* clang-format off */
static const char storing[] = GLSL(
    layout(location = 1) out vec4 painted;
    layout(location = 2) out vec4 formed;
    uniform float ambient, heat;
    void store(vec3 light, float density, vec3 color, int kind, vec3 normal, float depth) {
        result = vec4(heat > 0.0 ? vec3(density) : light, 0.0);
        painted = vec4(color, float(kind) / 255.0);
        formed = vec4(normal, depth);
    }
    /* Cool, and mostly from above and the front, so that shapes can be told in it. */
    vec3 ambience(vec3 normal) { return ambient * vec3(0.8, 0.9, 1.15) * (0.6 + dot(normal, vec3(-0.1, 0.35, 0.15))); });

/* The floor hides nothing, as a screen at the origin is half below it. */
static const char flooring[] = GLSL(
    in vec2 unit;
    uniform float radius;
    void main() {
        vec3 ray = ray_at(unit), normal = vec3(0.0, 1.0, 0.0);
        float depth = eye.y / max(-ray.y, 1e-9), away = length(ray.xz) * depth / max(radius, 1e-9);
        bool seen = eye.y > 0.0 && ray.y < 0.0 && away < 1.0;
        vec3 color = vec3(seen ? 0.2 * (1.0 - smoothstep(0.15, 1.0, away)) : 0.0);
        vec3 sky = light_of(vec3(0.035, 0.04, 0.058)) * mix(1.0, 0.25, min(abs(normalize(ray).y) * 2.5, 1.0));
        store(sky + light_of(color) * ambience(normal), 0.0, color, EMPTY, seen ? normal : vec3(0.0),
              seen ? depth : NO_DEPTH);
    });

static const char placing[] = GLSL(
    layout(location = 0) in vec4 position;
    layout(location = 1) in vec3 own_normal;
    layout(location = 2) in vec2 own_uv;
    layout(location = 3) in mat3x4 to_stage;
    layout(location = 6) in vec4 own_color;
    uniform mat4 to_clip;
    out vec3 point, slant;
    out vec2 uv;
    flat out vec4 tint;
    flat out float handed;
    void main() {
        vec3 x = to_stage[0].xyz, y = to_stage[1].xyz, z = to_stage[2].xyz;
        handed = dot(cross(x, y), z) < 0.0 ? -1.0 : 1.0;
        slant = normalize(own_normal * mat3(cross(y, z), cross(z, x), cross(x, y))) * handed;
        point = position * to_stage;
        uv = own_uv;
        tint = own_color;
        gl_Position = to_clip * vec4(point, 1.0) * vec4(1.0, -1.0, 1.0, 1.0);
    });

/* Row 0 is the top, which turns every triangle over. */
static const char placed[] = GLSL(
    in vec3 point, slant;
    in vec2 uv;
    flat in vec4 tint;
    flat in float handed;
    bool is_front() { return gl_FrontFacing == (handed < 0.0); }
    vec3 seen_normal() { return normalize(is_front() ? slant : -slant); }
    void store_mesh(vec3 light, float density, vec3 color, int kind) {
        store(light, density, color, kind + int(tint.a), seen_normal(), dot(point - eye, ahead));
    });

static const char matte[] = GLSL(
    void main() { store_mesh(light_of(tint.rgb) * ambience(seen_normal()), 0.0, tint.rgb, 0); });

static const char marker[] = GLSL(
    void main() {
        vec3 normal = seen_normal();
        float shade = 0.5 + 0.3 * normal.y + 0.35 * dot(normal, normalize(eye - point));
        store_mesh(light_of(tint.rgb) * shade, 0.0, tint.rgb * 0.5, MARKER);
    });

static const char bare[] = GLSL(vec3 worn() { return vec3(0.0); });

/* A coat is four columns: the rows of `to_canvas`, which are zeros for UVs, and `outside`. */
static const char coated[] = GLSL(
    vec4 coat_of(sampler2D shown, mat4 coat) {
        vec3 thrown = (vec4(point, 1.0) * coat).xyz;
        bool by_uv = coat[2] == vec4(0.0);
        vec2 place = by_uv ? uv : thrown.xy / max(thrown.z, 1e-9);
        vec4 color = texture(shown, place);
        return by_uv || (thrown.z > 0.0 && place == clamp(place, 0.0, 1.0)) ? color : coat[3];
    });

static const char one_coat[] = GLSL(
    uniform sampler2D shown0;
    uniform mat4 coat0;
    vec3 worn() { return premultiplied(coat_of(shown0, coat0)).rgb; });

/* A mode is 0 for normal, 1 for add, 2 for multiply and 3 for screen. */
static const char many_coats[] = GLSL(
    uniform sampler2D shown0, shown1, shown2, shown3;
    uniform mat4 coat0, coat1, coat2, coat3;
    uniform vec4 modes, shares;
    vec3 sum = vec3(0.0), stack = vec3(0.0);
    float weight = 0.0;
    void lay(vec4 top, float mode, float share) {
        sum += share > 0.0 ? stack * weight : vec3(0.0);
        stack = share > 0.0 ? vec3(0.0) : stack;
        weight = share > 0.0 ? share : weight;
        vec3 both = stack * top.rgb, added = stack + top.rgb;
        vec3 mixed = mode == 1.0 ? min(added, 1.0) : mode == 2.0 ? both : mode == 3.0 ? added - both : top.rgb;
        stack = mix(stack, mixed, share < 0.0 ? 0.0 : top.a);
    }
    vec3 worn() {
        lay(coat_of(shown0, coat0), modes.x, shares.x);
        lay(coat_of(shown1, coat1), modes.y, shares.y);
        lay(coat_of(shown2, coat2), modes.z, shares.z);
        lay(coat_of(shown3, coat3), modes.w, shares.w);
        return sum + stack * weight;
    });

static const char fabric[] = GLSL(void main() { store_mesh(light_of(worn()), 0.0, vec3(0.4), FABRIC); });

static const char led[] = GLSL(
    uniform float pixels;
    void main() {
        float covered = abs(determinant(mat2(dFdx(uv), dFdy(uv)))) * pixels;
        float density = sqrt(covered / max(length(cross(dFdx(point), dFdy(point))), 1e-20));
        store_mesh(light_of(worn() * (is_front() ? 1.0 : 0.3)), density, vec3(0.12), LED);
    });
/* clang-format on */

static void target_all(view_frame *self)
{
    view_kept *kept = self->kept;
    const int width = self->list->size[0] * self->samples, height = self->list->size[1] * self->samples;
    self->light = gl_image_take(self->gl, GL_RGBA16F, width, height);
    self->paint = gl_image_take(self->gl, GL_RGBA8, width, height);
    self->form = gl_image_take(self->gl, GL_RGBA32F, width, height);
    if (!kept->framebuffer) {
        glGenFramebuffers(1, &kept->framebuffer);
        glGenRenderbuffers(1, &kept->depth);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, kept->framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, kept->depth);
    if (kept->depth_size[0] != width || kept->depth_size[1] != height)
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, width, height);
    kept->depth_size[0] = width;
    kept->depth_size[1] = height;
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, kept->depth);
    static const GLenum slots[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2};
    const gl_image *const images[] = {self->light, self->paint, self->form};
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        glFramebufferTexture2D(GL_FRAMEBUFFER, slots[i], GL_TEXTURE_2D, images[i]->texture, 0);
    glDrawBuffers(COUNT_OF(slots), slots);
    glViewport(0, 0, width, height);
}

static GLuint use(const view_frame *self, const gl_shader *shader)
{
    const GLuint program = gl_program_use(self->gl, shader);
    view_set_camera(self, program, NULL);
    gl_set_float(program, "ambient", self->list->ambient);
    gl_set_float(program, "heat", (float)self->list->heat);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, self->list->to_clip[0]);
    return program;
}

static void set_coats(const view_frame *self, GLuint program, plan_span span)
{
    float modes[VIEW_MOST_COATS] = {0}, shares[VIEW_MOST_COATS] = {-1, -1, -1, -1};
    for (uint32_t i = 0; i < span.count; i++) {
        const view_coat *worn = &self->list->coats.items[span.first + i];
        float columns[4][4];
        for (int part = 0; part < 4; part++) {
            for (int row = 0; row < 3; row++)
                columns[row][part] = worn->thrown ? worn->to_canvas[row][part] : 0;
            columns[3][part] = worn->outside[part];
        }
        char name[24];
        snprintf(name, sizeof name, "coat%u", i);
        glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns[0]);
        snprintf(name, sizeof name, "shown%u", i);
        gl_set_texture(program, name, 4 + (int)i, uploads_texture(&self->kept->uploads, worn->shown));
        modes[i] = worn->mode <= BLEND_SCREEN ? (float)worn->mode : 0;
        shares[i] = worn->share;
    }
    for (uint32_t i = span.count; i < VIEW_MOST_COATS; i++) {
        char name[24];
        snprintf(name, sizeof name, "shown%u", i);
        gl_set_texture(program, name, 4 + (int)i, self->gl->nothing->texture);
    }
    gl_set_floats(program, "modes", 4, modes);
    gl_set_floats(program, "shares", 4, shares);
}

static void draw_batches(view_frame *self)
{
    static const char *const mains[] = {
        [VIEW_MATTE] = matte, [VIEW_MARKER] = marker, [VIEW_FABRIC] = fabric, [VIEW_LED] = led};
    static const char *const wears[] = {bare, one_coat, many_coats};
    const view_batch *last = NULL;
    GLuint program = 0;
    ARRAY_EACH (batch, self->list->batches) {
        if (!last || last->shader != batch->shader || last->coats.count != batch->coats.count)
            program = use(self, &(gl_shader){placing,
                                             {view_common_glsl, storing, placed, coated,
                                              wears[MIN(batch->coats.count, 2)], mains[batch->shader]}});
        last = batch;
        glPolygonOffset(0, batch->shader >= VIEW_FABRIC ? -16 : 0); /* a screen may lie flat on a prop */
        if (batch->coats.count) {
            set_coats(self, program, batch->coats);
            gl_set_float(program, "pixels", batch->pixels);
        }
        uploads_draw(&self->kept->uploads, batch);
        self->counts.mesh_draws++;
    }
    self->counts.mesh_passes++;
}

void view_draw_solids(view_frame *self)
{
    target_all(self);
    glClear(GL_DEPTH_BUFFER_BIT);
    const GLuint program = use(self, &(gl_shader){.fragment = {view_common_glsl, storing, flooring}});
    gl_set_float(program, "radius", self->list->grid ? self->list->floor_radius : 0);
    gl_draw_whole(self->gl);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    draw_batches(self);
    glDisable(GL_POLYGON_OFFSET_FILL);
    gl_device_reset(self->gl);
}
