#include "projection/overlay.h"

#include <math.h>

/* The picture is dimmed, so that the marks show on any content. */
static const float picture_opacity = 0.35F, wire_opacity = 0.8F;
static const float green[3] = {0, 1, 0}, magenta[3] = {1, 0, 1}, cyan[3] = {0, 1, 1};

typedef struct marking {
    frame_plan *plan;
    double line; /* pixels */
} marking;

static void add_bar(const marking *work, const float color[3], double x, double y, double width, double height)
{
    ARRAY_PUSH(
        work->plan->draws,
        (plan_draw){.color = {color[0], color[1], color[2], 1},
                    .to_source = {.xx = 1 / width, .x0 = 0.5 - x / width, .yy = 1 / height, .y0 = 0.5 - y / height},
                    .crop = {0, 0, 1, 1},
                    .opacity = 1});
}

static void add_cross(const marking *work, const float color[3], const float pixel[2], double length)
{
    add_bar(work, color, pixel[0], pixel[1], length, work->line);
    add_bar(work, color, pixel[0], pixel[1], work->line, length);
}

static void add_frame(const marking *work, const float color[3], const float pixel[2], double side)
{
    const double thick = 2 * work->line;
    for (int sign = -1; sign <= 1; sign += 2) {
        add_bar(work, color, pixel[0], pixel[1] + sign * side / 2, side + thick, thick);
        add_bar(work, color, pixel[0] + sign * side / 2, pixel[1], thick, side + thick);
    }
}

static void add_marks(frame_plan *plan, const projector *settings, const calibrating *marks)
{
    const double scale = fmax(MIN(settings->resolution[0], settings->resolution[1]) / 1080.0, 0.4);
    const marking work = {plan, fmax(round(2 * scale), 1)};
    const projector_point *points = settings->points.items;
    for (size_t i = 0; i < settings->points.count; i++)
        add_cross(&work, green, points[i].pixel, 32 * scale);
    if (marks->crosshair[0] >= 0)
        add_cross(&work, cyan, marks->crosshair, 4 * PICTURE_MAX_SIDE);
    if (marks->selected >= 0 && (size_t)marks->selected < settings->points.count) {
        add_cross(&work, magenta, points[marks->selected].pixel, 80 * scale);
        add_frame(&work, magenta, points[marks->selected].pixel, 48 * scale);
    }
}

uint32_t overlay_add(composition *self, const lamp *own, const calibrating *marks, uint32_t light)
{
    frame_plan *plan = &self->plan;
    projection_work *kept = self->projections;
    const uint64_t key = projection_next_key(kept, own->entity, PART_OWN);
    const uint32_t wires = marks->wireframe ? projection_add_pass(plan, PASS_PROJECT, plan_key(key, 0),
                                                                  (projection_head){own->beam, PROJECT_WIRE},
                                                                  kept->targets.items, kept->targets.count)
                                            : NO_PASS;
    const uint32_t pass = plan_add_pass(plan, PASS_COMPOSITE, key, own->settings.resolution);
    ARRAY_PUSH(plan->draws, projection_whole_draw(plan, light, BLEND_NORMAL, picture_opacity));
    if (marks->wireframe)
        ARRAY_PUSH(plan->draws, projection_whole_draw(plan, wires, BLEND_NORMAL, wire_opacity));
    add_marks(plan, &own->settings, marks);
    plan->passes.items[pass].background[3] = 1;
    plan->passes.items[pass].draw_count = (uint32_t)plan->draws.count - plan->passes.items[pass].first_draw;
    return pass;
}
