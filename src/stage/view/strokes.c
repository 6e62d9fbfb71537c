/* Lines on the stage, and handles over the picture. */
#include "view/listing.h"

#include <cglm/mat4.h>
#include <string.h>

#include "stage/handles.h"

const float listing_axis_inks[3][4] = {{0.95F, 0.25F, 0.25F, 1}, {0.4F, 0.85F, 0.2F, 1}, {0.25F, 0.5F, 1, 1}};

void listing_add_stroke(view_lister *self, view_stroke stroke, const float color[4])
{
    memcpy(stroke.color, color, sizeof stroke.color);
    ARRAY_PUSH(self->list.strokes, stroke);
}

static float thickness(const view_lister *self)
{
    return fmaxf(1, (float)self->view.size[1] / 1080);
}

/* Cuts a line in clip space down to what is in depth, and on the picture or near it. False if nothing is. */
static bool cut_to_view(vec4 ends[2])
{
    for (int plane = 0; plane < 6; plane++) {
        const int axis = plane / 2;
        float inside[2];
        for (int i = 0; i < 2; i++)
            inside[i] = ends[i][3] * (axis < 2 ? 1.1F : 1) + (plane % 2 ? ends[i][axis] : -ends[i][axis]);
        if (!(inside[0] >= 0 || inside[1] >= 0))
            return false;
        if (inside[0] < 0 || inside[1] < 0)
            glm_vec4_lerp(ends[0], ends[1], inside[0] / (inside[0] - inside[1]), ends[inside[1] < 0]);
    }
    return ends[0][3] > 0 && ends[1][3] > 0;
}

nib listing_nib(view_lister *self, const float color[4], float width)
{
    return (nib){self, {color[0], color[1], color[2], color[3]}, width};
}

void listing_draw(void *with, const float from[3], const float to[3])
{
    const nib *used = with;
    view_lister *self = used->lister;
    vec4 ends[2];
    glm_mat4_mulv(self->view.to_clip, (vec4){from[0], from[1], from[2], 1}, ends[0]);
    glm_mat4_mulv(self->view.to_clip, (vec4){to[0], to[1], to[2], 1}, ends[1]);
    if (!cut_to_view(ends))
        return;
    view_stroke stroke = {.width = used->width * thickness(self)};
    for (int i = 0; i < 2; i++) {
        stroke.ends[i][0] = (1 + ends[i][0] / ends[i][3]) * (float)self->view.size[0] / 2;
        stroke.ends[i][1] = (1 - ends[i][1] / ends[i][3]) * (float)self->view.size[1] / 2;
        stroke.ends[i][2] = used->on_top ? 0 : 1 / ends[i][3];
    }
    listing_add_stroke(self, stroke, used->color);
}

void listing_add_line(view_lister *self, const float from[3], const float to[3], const float color[4], float width)
{
    nib with = listing_nib(self, color, width);
    listing_draw(&with, from, to);
}

/* A plane has the colour of the axis that it leaves alone. */
void list_handles(view_lister *self)
{
    static const float plain[4] = {0.9F, 0.9F, 0.9F, 1};
    static const float *const inks[] = {[HANDLE_X] = listing_axis_inks[0],
                                        [HANDLE_Y] = listing_axis_inks[1],
                                        [HANDLE_Z] = listing_axis_inks[2],
                                        [HANDLE_YZ] = listing_axis_inks[0],
                                        [HANDLE_XZ] = listing_axis_inks[1],
                                        [HANDLE_XY] = listing_axis_inks[2],
                                        [HANDLE_ALL] = plain};
    static const float lit[4] = {1, 0.95F, 0.3F, 1}, rim[4] = {0, 0, 0, 0.6F};
    const selection *chosen = GET(self->now.world, self->camera, selection);
    handle_set set;
    if (!handles_lay_out(self->now, chosen, &self->view, &set))
        return;
    for (int over = 0; over < 2; over++) {
        for (const handle_stroke *each = set.strokes; each < set.strokes + set.count; each++) {
            const view_stroke stroke = {{{each->ends[0][0], each->ends[0][1]}, {each->ends[1][0], each->ends[1][1]}},
                                        .width = (over ? 2.5F : 4.5F) * thickness(self)};
            listing_add_stroke(self, stroke, !over ? rim : each->handle == chosen->active ? lit : inks[each->handle]);
        }
    }
}
