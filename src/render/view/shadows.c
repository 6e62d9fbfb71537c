/* Shadow maps, each drawn again only when its lamp or some solid has moved. */
#include "view/frame.h"

#include <string.h>

/* clang-format off */
static const char casting[] = GLSL(
    layout(location = 0) in vec4 position;
    layout(location = 3) in mat3x4 to_stage;
    uniform mat4 to_clip;
    void main() { gl_Position = vec4(position * to_stage, 1.0) * to_clip; });

static const char depth_only[] = GLSL(void main() {});
/* clang-format on */

static uint64_t stamp_floats(uint64_t stamp, const void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t pair;
        memcpy(&pair, (const char *)floats + at, sizeof pair);
        stamp = plan_key(stamp, pair);
    }
    return stamp;
}

/* The uploads hold the last frame's meshes until this one's exist, so the same address is the same mesh. */
static uint64_t stamp_solids(const view_list *list)
{
    uint64_t stamp = 0;
    ARRAY_EACH (batch, list->batches) {
        if (batch->shader == VIEW_MARKER)
            continue;
        stamp = plan_key(stamp, (uintptr_t)batch->mesh);
        const view_instance *placed = list->instances.items + batch->instances.first;
        for (uint32_t i = 0; i < batch->instances.count; i++)
            stamp = stamp_floats(stamp, placed[i].to_stage, sizeof placed->to_stage);
    }
    return stamp;
}

void view_shadow_range(const view_lamp *lamp, float range[2])
{
    /* Any nearer would leave too few depths for the far end. */
    range[0] = lamp->kind == LAMP_SUN ? lamp->near : MAX(lamp->near, 0.1F);
    range[1] = MAX(lamp->far, range[0] + 0.1F);
}

static void find_clip_rows(const view_lamp *lamp, float rows[4][4])
{
    float range[2];
    view_shadow_range(lamp, range);
    const float near = range[0], far = range[1], *bounds = lamp->bounds;
    const bool sun = lamp->kind == LAMP_SUN;
    for (int i = 0; i < 4; i++) {
        const float z = lamp->from_stage[2][i], one = (float)(i == 3), w = sun ? one : z;
        for (int axis = 0; axis < 2; axis++)
            rows[axis][i] = (2 * lamp->from_stage[axis][i] - (bounds[axis] + bounds[axis + 2]) * w) /
                            (bounds[axis + 2] - bounds[axis]);
        rows[2][i] = (sun ? 2 * z - (far + near) * one : (far + near) * z - 2 * far * near * one) / (far - near);
        rows[3][i] = w;
    }
}

static int side_for(const view_frame *self, const view_lamp *lamp)
{
    const view_list *list = self->list;
    int side = self->draft || list->size[0] <= 640 ? 1024 : 2048;
    for (size_t lamps = list->lamps.count; lamps > 24 && side > 256; lamps /= 4)
        side /= 2;
    return lamp->kind == LAMP_FACE || lamp->kind == LAMP_SPOT ? side / 2 : side;
}

static shadow_map make_map(uint64_t lamp, int side)
{
    shadow_map map = {lamp, .side = side};
    glGenTextures(1, &map.texture);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, map.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glGenFramebuffers(1, &map.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return map;
}

static shadow_map *find_map(const view_frame *self, const view_lamp *lamp)
{
    ARRAY_EACH (each, self->kept->shadows)
        if (each->lamp == lamp->key && each->side == side_for(self, lamp))
            return each;
    return NULL;
}

const shadow_map *view_shadow_of(const view_frame *self, const view_lamp *lamp)
{
    return find_map(self, lamp);
}

static void draw_map(view_frame *self, const shadow_map *map, const float rows[4][4])
{
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, map->side, map->side);
    glClear(GL_DEPTH_BUFFER_BIT);
    const GLuint program = gl_program_use(self->gl, &(gl_shader){casting, {depth_only}});
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, rows[0]);
    self->counts.mesh_passes++;
    ARRAY_EACH (batch, self->list->batches) {
        if (batch->shader == VIEW_MARKER)
            continue;
        uploads_draw(&self->kept->uploads, batch);
        self->counts.mesh_draws++;
    }
}

static void sweep(view_kept *kept)
{
    for (size_t i = kept->shadows.count; i-- > 0;) {
        shadow_map *map = &kept->shadows.items[i];
        if (map->used) {
            map->used = false;
            continue;
        }
        glDeleteFramebuffers(1, &map->framebuffer);
        glDeleteTextures(1, &map->texture);
        ARRAY_SWAP_REMOVE(kept->shadows, i);
    }
}

void view_draw_shadows(view_frame *self)
{
    const uint64_t solids = stamp_solids(self->list);
    glEnable(GL_DEPTH_TEST);
    ARRAY_EACH (lamp, self->list->lamps) {
        if (lamp->kind == LAMP_GLOW)
            continue;
        if (!find_map(self, lamp))
            ARRAY_PUSH(self->kept->shadows, make_map(lamp->key, side_for(self, lamp)));
        shadow_map *map = find_map(self, lamp);
        float rows[4][4];
        find_clip_rows(lamp, rows);
        const uint64_t stamp = stamp_floats(solids, rows, sizeof rows);
        if (stamp != map->stamp)
            draw_map(self, map, rows);
        map->stamp = stamp;
        map->used = true;
    }
    sweep(self->kept);
    gl_device_reset(self->gl);
}

void view_shadows_finish(view_kept *kept)
{
    sweep(kept);
    ARRAY_FREE(kept->shadows);
}
