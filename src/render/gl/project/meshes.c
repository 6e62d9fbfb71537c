#include "gl/project/meshes.h"

#include "base/shared.h"

#define MESH_PIECE \
    GLSL(uniform samplerBuffer positions, uvs; uniform usamplerBuffer triangles;             \
         uniform mat3x4 to_beam, to_canvas; uniform float unwrap_height; uniform bool thrown; \
         int corner_of(int triangle, int corner) { return int(texelFetch(triangles, triangle)[corner]); } \
         vec3 point_of(int vertex) {                                                         \
             if (unwrap_height > 0.0)                                                        \
                 return vec3(texelFetch(uvs, vertex).xy * vec2(1.0, unwrap_height), 1.0);    \
             return vec4(texelFetch(positions, vertex).xyz, 1.0) * to_beam;                  \
         }                                                                                   \
         vec3 place_of(int vertex) {                                                         \
             return thrown ? vec4(texelFetch(positions, vertex).xyz, 1.0) * to_canvas        \
                           : vec3(texelFetch(uvs, vertex).xy, 1.0);                          \
         })

const char gl_mesh_piece[] = MESH_PIECE;

static const char casting_vertex[] = MESH_PIECE GLSL(
    uniform vec4 to_clip;
    uniform vec2 range;
    uniform int first;
    flat out float number;
    void main() {
        vec3 point = point_of(corner_of(gl_VertexID / 3, gl_VertexID % 3));
        number = float(first + gl_VertexID / 3);
        gl_Position = vec4(point.xy * to_clip.xy + point.z * to_clip.zw, 0.0, point.z);
        gl_ClipDistance[0] = point.z - range.x;
        gl_ClipDistance[1] = range.y - point.z;
    });

/* The depth buffer holds 1 / z, as floats are then as fine far away as they are near. */
static const char casting[] = GLSL(
    uniform float depth_scale;
    flat in float number;
    void main() {
        gl_FragDepth = gl_FragCoord.w * depth_scale;
        result = vec4(gl_FragCoord.w, number, 0.0, 0.0);
    });

static gl_mesh upload(const mesh *shape)
{
    static const GLenum formats[3] = {GL_RGB32F, GL_RG32F, GL_RGB32UI};
    const void *arrays[3] = {shape->positions, shape->uvs, shape->triangles};
    const size_t sizes[3] = {shape->vertex_count * sizeof *shape->positions, shape->vertex_count * sizeof *shape->uvs,
                             shape->triangle_count * sizeof *shape->triangles};
    gl_mesh made = {shared_retain(shape)};
    glGenBuffers(3, made.buffers);
    glGenTextures(3, made.textures);
    glActiveTexture(GL_SPARE_UNIT);
    for (int i = 0; i < 3; i++) {
        glBindBuffer(GL_TEXTURE_BUFFER, made.buffers[i]);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)sizes[i], arrays[i], GL_STATIC_DRAW);
        glBindTexture(GL_TEXTURE_BUFFER, made.textures[i]);
        glTexBuffer(GL_TEXTURE_BUFFER, formats[i], made.buffers[i]);
    }
    return made;
}

static void delete_mesh(gl_mesh *self)
{
    glDeleteTextures(3, self->textures);
    glDeleteBuffers(3, self->buffers);
    shared_release(self->shape);
}

void gl_caster_finish(gl_caster *self)
{
    ARRAY_EACH (each, self->meshes)
        delete_mesh(each);
    ARRAY_FREE(self->meshes);
    glDeleteRenderbuffers(1, &self->depths);
}

static const gl_mesh *find_mesh(const gl_caster *self, const void *shape)
{
    ARRAY_EACH (each, self->meshes)
        if (each->shape == shape)
            return each;
    return NULL;
}

static void keep_meshes(gl_caster *self, const recipe *what)
{
    for (size_t i = self->meshes.count; i-- > 0;) {
        bool wanted = false;
        ARRAY_EACH (shape, what->blocks)
            wanted |= *shape == self->meshes.items[i].shape;
        if (!wanted) {
            delete_mesh(&self->meshes.items[i]);
            ARRAY_SWAP_REMOVE(self->meshes, i);
        }
    }
    ARRAY_EACH (shape, what->blocks)
        if (!find_mesh(self, *shape))
            ARRAY_PUSH(self->meshes, upload(*shape));
}

static void set_rows(GLuint program, const char *name, double rows[3][4])
{
    float values[12];
    for (int i = 0; i < 12; i++)
        values[i] = (float)rows[i / 4][i % 4];
    glUniformMatrix3x4fv(glGetUniformLocation(program, name), 1, GL_FALSE, values);
}

void gl_caster_bind(const gl_caster *self, const gl_pass *job, GLuint program, uint32_t surface)
{
    static const char *const names[3] = {"positions", "uvs", "triangles"};
    const projection parts = projection_read(job->what->details.items);
    const gl_mesh *kept = find_mesh(self, job->what->blocks.items[surface]);
    for (int i = 0; i < 3; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        glBindTexture(GL_TEXTURE_BUFFER, kept->textures[i]);
        gl_set_int(program, names[i], i);
    }
    double rows[3][4];
    beam_matrix(&parts.head->beam, parts.surfaces[surface].to_stage, rows);
    set_rows(program, "to_beam", rows);
    projection_canvas_matrix(&parts.surfaces[surface], rows);
    set_rows(program, "to_canvas", rows);
    const plan_pass *pass = &job->what->pass;
    gl_set_float(program, "unwrap_height", parts.head->style == PROJECT_UNWRAP ? (float)pass->height / pass->width : 0);
    gl_set_int(program, "thrown", parts.surfaces[surface].mapping == MAPPING_THROWN);
}

static void target_with_depths(gl_caster *self, gl_image *target)
{
    if (!self->depths)
        glGenRenderbuffers(1, &self->depths);
    if (self->size[0] != target->base.width || self->size[1] != target->base.height) {
        self->size[0] = target->base.width;
        self->size[1] = target->base.height;
        glBindRenderbuffer(GL_RENDERBUFFER, self->depths);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, self->size[0], self->size[1]);
    }
    gl_image_target(target);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, self->depths);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    glClearBufferfv(GL_DEPTH, 0, (float[1]){0});
}

void gl_caster_draw(gl_caster *self, const gl_pass *job, const lens *plain, gl_image *target)
{
    enum { MOST_TIES = 32 };
    const beam *own = &projection_read(job->what->details.items).head->beam;
    keep_meshes(self, job->what);
    target_with_depths(self, target);
    const GLuint program = gl_program_use(job->gl, &(gl_shader){casting_vertex, {casting}});
    const double across = 2 * plain->throw_ratio;
    gl_set_floats(program, "to_clip", 4,
                  (float[4]){across, across * plain->width / plain->height, -2 * plain->shift[0], 2 * plain->shift[1]});
    gl_set_floats(program, "range", 2,
                  (float[2]){own->near * (1 - PROJECTION_DEPTH_TIE), own->far * (1 + PROJECTION_DEPTH_TIE)});
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE1);
    glBindVertexArray(job->gl->no_vertices);
    for (uint32_t i = 0, first = 1; i < job->what->blocks.count; i++) {
        const mesh *shape = job->what->blocks.items[i];
        gl_caster_bind(self, job, program, i);
        gl_set_int(program, "first", (int)first);
        gl_set_float(program, "depth_scale", own->near / 2 * (1 - PROJECTION_DEPTH_TIE * (float)MIN(i, MOST_TIES)));
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * shape->triangle_count));
        first += shape->triangle_count;
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CLIP_DISTANCE1);
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
}

static void finish_caster(void *block)
{
    gl_caster_finish(block);
}

void gl_depth(const gl_pass *job)
{
    if (!*job->kept)
        *job->kept = shared_create(sizeof(gl_caster), finish_caster);
    gl_caster_draw(*job->kept, job, &projection_read(job->what->details.items).head->beam.optics.ideal, job->out);
}
