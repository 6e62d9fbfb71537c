#include "projection/thrown.h"

#include <string.h>

#include "picture/views.h"
#include "projection/work.h"
#include "show/camera.h"

static const float transparent[4];

scrim_entity thrown_canvas_of(composition *self, const scrim_world *run, const scene_layer *shown,
                              scrim_entity screen_entity)
{
    const route *routed = GET(run, shown->entity, route);
    canvas_view unused;
    if (!routed || !routed->to.bits)
        return routed ? screen_entity : (scrim_entity){0};
    const routing *given = GET(run, routed->to, routing);
    const bool thrown = given && routing_is_thrown(given);
    if ((thrown && !GET(run, given->camera, camera)) ||
        !canvas_view_of(self, run, routed->to, screen_entity, GET(run, screen_entity, screen)->resolution, &unused))
        return (scrim_entity){0};
    return thrown ? routed->to : screen_entity;
}

static void aim_coat(const scrim_world *run, const routing *given, coat *worn)
{
    camera_view view;
    camera_view_of((stage_state){run}, given->camera, given->kind == ROUTING_PARALLEL, given->resolution, &view);
    worn->thrown = true;
    for (int i = 0; i < 4; i++) {
        worn->to_canvas[0][i] = (view.to_clip[i][3] + view.to_clip[i][0]) / 2;
        worn->to_canvas[1][i] = (view.to_clip[i][3] - view.to_clip[i][1]) / 2;
        worn->to_canvas[2][i] = view.to_clip[i][3];
    }
}

static bool is_same(const painted *a, const painted *b)
{
    for (int i = 0; i < 4; i++)
        if (a->background[i] != b->background[i])
            return false;
    return a->canvas.bits == b->canvas.bits && a->first_layer == b->first_layer && a->layer_count == b->layer_count;
}

static void swap_placed(composition *self)
{
    const __typeof__(self->projections->placed) aside = layer_work_of(self)->placed;
    self->layers->placed = self->projections->placed;
    self->projections->placed = aside;
}

static uint32_t paint(composition *self, const scrim_world *run, const scene *now, painted asked, const int size[2])
{
    projection_work *work = projection_work_of(self);
    ARRAY_EACH (each, work->painted)
        if (is_same(each, &asked))
            return each->pass;
    scene part = *now;
    scene_picture only = {.first_layer = asked.first_layer, .layer_count = asked.layer_count, .amount = 1, .weight = 1};
    if (asked.layer_count != SIZE_MAX) {
        part.pictures.items = &only;
        part.pictures.count = 1;
        part.panic = 0;
    }
    swap_placed(self); /* as a screen may be half placed */
    asked.pass = compose_canvas(self, run, &part, asked.canvas, size,
                                projection_next_key(work, asked.canvas, PART_PAINT), asked.background);
    swap_placed(self);
    ARRAY_PUSH(work->painted, asked);
    return asked.pass;
}

coat thrown_paint(composition *self, const scrim_world *run, const scene *now, scrim_entity canvas, size_t first_layer,
                  size_t layer_count, const float background[4])
{
    const routing *given = GET(run, canvas, routing);
    painted asked = {canvas, first_layer, layer_count};
    memcpy(asked.background, background, sizeof asked.background);
    coat worn = {paint(self, run, now, asked, given ? given->resolution : GET(run, canvas, screen)->resolution)};
    memcpy(worn.outside, background, sizeof worn.outside);
    if (given)
        aim_coat(run, given, &worn);
    return worn;
}

static uint32_t add_unwrap(composition *self, const standing *placed, const coat *worn, const int size[2])
{
    static const float looking_ahead[4][4] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    const lens flat = projection_unwrap_lens(size);
    projection_head head = {.style = PROJECT_UNWRAP};
    beam_make(&head.beam, &flat, looking_ahead, 0.5F, 2);
    return projection_add_pass(&self->plan, PASS_PROJECT,
                               projection_next_key(self->projections, placed->entity, PART_UNWRAP), head,
                               &(dressed){placed, MAPPING_THROWN, *worn}, 1);
}

bool thrown_place(composition *self, const scrim_world *run, const scene *now, const scene_layer *shown,
                  scrim_entity to, scrim_entity screen_entity, const int size[2])
{
    const routing *given = GET(run, to, routing);
    if (!given || !routing_is_thrown(given) || to.bits == screen_entity.bits)
        return false;
    standing placed;
    bool visible;
    blend mixing;
    if (!GET(run, screen_entity, screen) || !thrown_canvas_of(self, run, shown, screen_entity).bits ||
        !standing_of(run, screen_entity, &placed, &visible) || !placed.mesh->has_uvs ||
        !LIVE_READ(run, shown->entity, blend, shown->keys, &mixing) || mixing.opacity <= 0)
        return true;
    const coat worn = thrown_paint(self, run, now, to, (size_t)(shown - now->layers.items), 1, transparent);
    const uint32_t pass = add_unwrap(self, &placed, &worn, size);
    ARRAY_PUSH(
        self->layers->placed,
        (placed_layer){shown, .draw = projection_whole_draw(&self->plan, pass, mixing.mode, 1), .has_draw = true});
    return true;
}
