/* Lines, all in one draw call, each as a rectangle around it. */
#include "view/frame.h"

/* clang-format off */
static const char surrounding[] = GLSL(
    layout(location = 0) in vec3 first;
    layout(location = 1) in vec3 last;
    layout(location = 2) in vec4 own_color;
    layout(location = 3) in float width;
    uniform vec2 size;
    flat out vec3 from, to;
    flat out vec4 color;
    flat out float radius;
    out vec2 unit;
    void main() {
        from = first;
        to = last;
        color = own_color;
        radius = 0.5 * width;
        vec2 along = first.xy == last.xy ? vec2(1.0, 0.0) : normalize(last.xy - first.xy);
        vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
        vec2 end = corner.x < 0.0 ? first.xy : last.xy;
        unit = (end + (along * corner.x + vec2(-along.y, along.x) * corner.y) * (radius + 1.0)) / size;
        gl_Position = vec4(unit * 2.0 - 1.0, 0.0, 1.0);
    });

static const char inking[] = GLSL(
    flat in vec3 from, to;
    flat in vec4 color;
    flat in float radius;
    in vec2 unit;
    void main() {
        vec2 along = to.xy - from.xy;
        float part = clamp(dot(gl_FragCoord.xy - from.xy, along) / max(dot(along, along), 1e-9), 0.0, 1.0);
        vec3 nearest = mix(from, to, part);
        float covered = clamp(radius + 0.5 - distance(gl_FragCoord.xy, nearest.xy), 0.0, 1.0);
        surface seen = surface_at(unit);
        bool hidden = nearest.z > 0.0 && (seen.kind & EMPTY) == 0 && seen.depth * nearest.z < 0.99;
        result = vec4(color.rgb, hidden ? 0.0 : color.a * covered);
    });
/* clang-format on */

static void send_strokes(view_kept *kept, const view_list *list)
{
    if (!kept->stroke_array) {
        glGenVertexArrays(1, &kept->stroke_array);
        glGenBuffers(1, &kept->stroke_buffer);
    }
    glBindVertexArray(kept->stroke_array);
    glBindBuffer(GL_ARRAY_BUFFER, kept->stroke_buffer);
    const size_t stride = sizeof(view_stroke);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->strokes.count * stride), list->strokes.items, GL_STREAM_DRAW);
    uploads_attribute(0, 3, stride, offsetof(view_stroke, ends[0]));
    uploads_attribute(1, 3, stride, offsetof(view_stroke, ends[1]));
    uploads_attribute(2, 4, stride, offsetof(view_stroke, color));
    uploads_attribute(3, 1, stride, offsetof(view_stroke, width));
}

void view_draw_strokes(const view_frame *self, gl_image *result)
{
    const view_list *list = self->list;
    if (!list->strokes.count)
        return;
    gl_image_target(result);
    const GLuint program =
        gl_program_use(self->gl, &(gl_shader){surrounding, {view_common_glsl, view_surface_glsl, inking}});
    view_set_surfaces(self, program, NULL);
    gl_set_floats(program, "size", 2, (float[]){(float)list->size[0], (float)list->size[1]});
    send_strokes(self->kept, list);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)list->strokes.count);
    gl_device_reset(self->gl);
}
