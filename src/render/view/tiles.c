/* Most lamps reach only a small part of the picture. So it is cut into tiles, each with the least and the greatest of
 * its depths, and a lamp is drawn only on those whose piece of the stage may be in its beam. */
#include "view/frame.h"

enum { TILE_SAMPLES = 24 };

/* clang-format off */
static const char measuring[] = GLSL(
    uniform sampler2D form;
    uniform int side;
    void main() {
        ivec2 first = ivec2(gl_FragCoord.xy) * side, last = textureSize(form, 0) - 1;
        result = vec4(NO_DEPTH, 0.0, 0.0, 0.0);
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                float depth = texelFetch(form, min(first + ivec2(x, y), last), 0).w;
                result.xyz = vec3(min(result.x, depth), max(result.y, depth < NO_DEPTH ? depth : 0.0), max(result.z, depth));
            }
        }
    });

/* Each column of `tile_planes` is a side of the beam, for points given as (x d, y d, d, 1) at a depth d. */
const char view_tiles_glsl[] = GLSL(
    uniform sampler2D tile_depths;
    uniform vec2 tile_size;
    uniform mat4 tile_planes;
    uniform int tile_air;
    out vec2 unit;
    void main() {
        int across = textureSize(tile_depths, 0).x, number = gl_VertexID / 6, corner = gl_VertexID % 6;
        ivec2 tile = ivec2(number % across, number / across);
        vec3 found = texelFetch(tile_depths, tile, 0).xyz;
        vec2 depths = tile_air != 0 ? vec2(0.0, found.z) : found.xy;
        vec4 inside = vec4(-1.0);
        for (int i = 0; i < 8; i++) {
            float depth = i < 4 ? depths.x : depths.y;
            vec2 at = vec2(tile + ivec2(i & 1, i >> 1 & 1)) * tile_size * 2.0 - 1.0;
            inside = max(inside, vec4(at * depth, depth, 1.0) * tile_planes);
        }
        bool kept = depths.x <= depths.y && all(greaterThanEqual(inside, vec4(0.0)));
        corner = corner < 3 ? corner : corner - 2;
        unit = kept ? vec2(tile + ivec2(corner & 1, corner >> 1)) * tile_size : vec2(0.0);
        gl_Position = vec4(unit * 2.0 - 1.0, 0.0, 1.0);
    });
/* clang-format on */

void view_measure_tiles(view_frame *self)
{
    const picture *form = &self->form->base;
    self->tiles = gl_image_take(self->gl, GL_RGBA32F, (form->width + TILE_SAMPLES - 1) / TILE_SAMPLES,
                                (form->height + TILE_SAMPLES - 1) / TILE_SAMPLES);
    gl_image_target(self->tiles);
    const GLuint program = gl_program_use(self->gl, &(gl_shader){.fragment = {view_common_glsl, measuring}});
    gl_set_texture(program, "form", 0, self->form->texture);
    gl_set_int(program, "side", TILE_SAMPLES);
    gl_draw_whole(self->gl);
}

void view_draw_tiles(const view_frame *self, GLuint program, const view_lamp *lamp, bool air)
{
    float camera[4][3], planes[4][4] = {{0}};
    view_find_camera(self, lamp->from_stage, camera);
    for (int side = 0; side < 4 && lamp->kind != LAMP_SUN && lamp->kind != LAMP_GLOW; side++)
        for (int i = 0; i < 4; i++)
            planes[side][i] = (camera[i][side % 2] - lamp->bounds[side] * camera[i][2]) * (side < 2 ? 1.F : -1);
    glUniformMatrix4fv(glGetUniformLocation(program, "tile_planes"), 1, GL_FALSE, planes[0]);
    const picture *form = &self->form->base, *tiles = &self->tiles->base;
    gl_set_floats(program, "tile_size", 2,
                  (float[]){TILE_SAMPLES / (float)form->width, TILE_SAMPLES / (float)form->height});
    gl_set_int(program, "tile_air", air);
    gl_set_texture(program, "tile_depths", 4, self->tiles->texture);
    glDrawArrays(GL_TRIANGLES, 0, 6 * tiles->width * tiles->height);
}
