/* Lines on the stage, and over the picture: handles, and a heat map's legend. */
#include "view/listing.h"

#include <cglm/mat4.h>
#include <stdio.h>
#include <string.h>

#include "stage/handles.h"

static void add_stroke(view_lister *self, view_stroke stroke, const float color[4])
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

void listing_add_line(view_lister *self, const float from[3], const float to[3], const float color[4], float width)
{
    vec4 ends[2];
    glm_mat4_mulv(self->view.to_clip, (vec4){from[0], from[1], from[2], 1}, ends[0]);
    glm_mat4_mulv(self->view.to_clip, (vec4){to[0], to[1], to[2], 1}, ends[1]);
    if (!cut_to_view(ends))
        return;
    view_stroke stroke = {.width = width * thickness(self)};
    for (int i = 0; i < 2; i++) {
        stroke.ends[i][0] = (1 + ends[i][0] / ends[i][3]) * (float)self->view.size[0] / 2;
        stroke.ends[i][1] = (1 - ends[i][1] / ends[i][3]) * (float)self->view.size[1] / 2;
        stroke.ends[i][2] = 1 / ends[i][3];
    }
    add_stroke(self, stroke, color);
}

/* A plane has the colour of the axis that it leaves alone. */
void list_handles(view_lister *self)
{
    static const float inks[][4] = {
        [HANDLE_X] = {0.95F, 0.25F, 0.25F, 1},  [HANDLE_Y] = {0.4F, 0.85F, 0.2F, 1},  [HANDLE_Z] = {0.25F, 0.5F, 1, 1},
        [HANDLE_YZ] = {0.95F, 0.25F, 0.25F, 1}, [HANDLE_XZ] = {0.4F, 0.85F, 0.2F, 1}, [HANDLE_XY] = {0.25F, 0.5F, 1, 1},
        [HANDLE_ALL] = {0.9F, 0.9F, 0.9F, 1}};
    static const float lit[4] = {1, 0.95F, 0.3F, 1}, rim[4] = {0, 0, 0, 0.6F};
    const selection *chosen = GET(self->now.world, self->camera, selection);
    handle_set set;
    if (!handles_lay_out(self->now, chosen, &self->view, &set))
        return;
    for (int over = 0; over < 2; over++) {
        for (const handle_stroke *each = set.strokes; each < set.strokes + set.count; each++) {
            const view_stroke stroke = {{{each->ends[0][0], each->ends[0][1]}, {each->ends[1][0], each->ends[1][1]}},
                                        .width = (over ? 2.5F : 4.5F) * thickness(self)};
            add_stroke(self, stroke, !over ? rim : each->handle == chosen->active ? lit : inks[each->handle]);
        }
    }
}

/* As on a display of seven segments, centred on (x, y), with digits `unit` wide and twice that tall. */
static void add_number(view_lister *self, int number, float x, float y, float unit)
{
    static const float segments[7][4] = {{0, -1, 1, -1}, {1, -1, 1, 0}, {1, 0, 1, 1}, {0, 1, 1, 1},
                                         {0, 0, 0, 1},   {0, -1, 0, 0}, {0, 0, 1, 0}};
    static const uint8_t lit[10] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};
    static const float ink[4] = {0.03F, 0.03F, 0.05F, 1}, pitch = 1.7F;
    char digits[16];
    const int count = snprintf(digits, sizeof digits, "%d", number);
    for (int digit = 0; digit < count; digit++) {
        const float left =
            x + unit * (pitch * ((float)digit - (float)(count - 1) / 2) - (digits[digit] == '1' ? 1 : 0.5F));
        for (int i = 0; i < 7; i++) {
            const float *ends = segments[i];
            const view_stroke stroke = {
                {{left + unit * ends[0], y + unit * ends[1]}, {left + unit * ends[2], y + unit * ends[3]}},
                .width = unit / 3};
            if (lit[digits[digit] - '0'] >> i & 1)
                add_stroke(self, stroke, ink);
        }
    }
}

void list_legend(view_lister *self)
{
    const float width = (float)self->view.size[0], height = (float)self->view.size[1];
    const float unit = fminf(fmaxf(height / 150, 4), width / 70), y = height - 5 * unit;
    for (int stop = 0; self->list.heat && stop < VIEW_HEAT_STOPS; stop++) {
        const float x = (7 + 10 * (float)stop) * unit, *color = view_heat_colors[stop];
        add_stroke(self, (view_stroke){{{x - 2.5F * unit, y}, {x + 2.5F * unit, y}}, .width = 4 * unit},
                   (float[4]){color[0], color[1], color[2], 1});
        add_number(self, self->list.heat == HEAT_DENSITY ? VIEW_LEAST_DENSITY << stop : stop + 1, x, y, unit);
    }
}
