#include "lettering/orders.h"

#include <math.h>
#include <stdio.h>

#include "ecs/curves.h"
#include "ecs/names.h"
#include "patterns/grid.h"
#include "picture/placement.h"

/* Of a text that has keys. Each may be a picture of its own. */
enum { KEYED_TICKS_AHEAD = 4, LABEL_BYTES = ECS_LONGEST_ID + 32 };

void lettering_orders_finish(lettering_orders *self)
{
    ARRAY_EACH (label, self->labels)
        free(*label);
    ARRAY_FREE(self->labels);
    ARRAY_FREE(self->needs);
    ARRAY_FREE(self->draws);
}

static const char *label_of(lettering_orders *self, const scrim_world *run, scrim_entity named)
{
    if (self->labels_used == self->labels.count)
        ARRAY_PUSH(self->labels, memory_zeroed(LABEL_BYTES));
    char *label = self->labels.items[self->labels_used++];
    const int32_t *size = GET(run, named, screen)->resolution;
    snprintf(label, LABEL_BYTES, "%s\n%d \u00d7 %d", ecs_name_of(run, named), size[0], size[1]);
    return label;
}

/* `area` receives the part of the canvas that it is set on: for a label, what its screen shows. */
static bool read_need(composition *self, const scrim_world *run, const scene_layer *shown, const canvas_view *view,
                      lettering_need *need, int area[4])
{
    grid pattern;
    bool is_label =
        LIVE_READ(run, shown->entity, grid, shown->keys, &pattern) && pattern.label && GET(run, view->screen, screen);
    if (!is_label && !LIVE_READ(run, shown->entity, lettering, shown->keys, &need->style))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        area[axis] = is_label ? view->seen[axis] : 0;
        area[axis + 2] = is_label ? view->seen[axis + 2] : view->size[axis];
        need->canvas[axis] = area[axis + 2] - area[axis];
    }
    if (is_label)
        need->style = grid_label(&pattern, label_of(&self->texts, run, view->screen), need->canvas);
    need->name = ecs_name_of(run, shown->entity);
    need->owner[0] = shown->entity.bits;
    need->owner[1] = is_label ? view->screen.bits : shown->spawned;
    return *need->style.text != 0;
}

static bool is_elsewhere_at(const scrim_world *run, const scene_layer *shown, const transform *pose, int ticks_on)
{
    transform then;
    key_time when = {shown->keys.frame + ticks_on, .protected = shown->keys.protected};
    LIVE_READ(run, shown->entity, transform, when, &then);
    return then.position[0] != pose->position[0] || then.position[1] != pose->position[1];
}

/* Text that is neither scaled nor turned keeps its exact pixels, except while its keys carry it along, when whole
 * pixels would judder. */
static void snap_to_pixels(const scrim_world *run, const scene_layer *shown, const transform *pose, affine *map)
{
    if (fabs(map->xx) != 1 || fabs(map->yy) != 1 ||
        (!shown->keys.waiting && is_elsewhere_at(run, shown, pose, -1) && is_elsewhere_at(run, shown, pose, 1)))
        return;
    map->x0 = floor(map->x0 + 0.5);
    map->y0 = floor(map->y0 + 0.5);
}

bool lettering_place_canvas(const scrim_world *run, const scene_layer *shown, const canvas_view *view,
                            const transform *pose, plan_draw *draw)
{
    if (!place_canvas(pose, view, draw))
        return false;
    snap_to_pixels(run, shown, pose, &draw->to_source);
    return true;
}

void lettering_add_draw(composition *self, const scrim_world *run, const scene_layer *shown, const canvas_view *view,
                        const transform *pose, plan_draw draw)
{
    lettering_need need = {0};
    int area[4];
    if (!read_need(self, run, shown, view, &need, area) || !lettering_place_canvas(run, shown, view, pose, &draw))
        return;
    draw.to_source.x0 -= area[0];
    draw.to_source.y0 -= area[1];
    draw.source = SOURCE_TEXTURE;
    draw.alpha = ALPHA_PREMULTIPLIED;
    draw.index = (uint32_t)self->plan.textures.count;
    ARRAY_PUSH(self->plan.textures, NULL);
    ARRAY_PUSH(self->texts.needs, need);
    ARRAY_PUSH(self->texts.draws, (uint32_t)self->plan.draws.count);
    ARRAY_PUSH(self->plan.draws, draw);
}

void composition_give_ink(composition *self, size_t text, const lettering_ink *ink)
{
    frame_plan *plan = &self->plan;
    plan_draw *draw = &plan->draws.items[self->texts.draws.items[text]];
    plan_pass *converter = draw->source == SOURCE_PASS ? &plan->passes.items[draw->index] : NULL;
    plan->textures.items[converter ? plan->inputs.items[converter->inputs.first].index : draw->index] = ink->pixels;
    if (!ink->pixels)
        return;
    lettering_place(ink, draw);
    if (converter) {
        converter->width = ink->pixels->width;
        converter->height = ink->pixels->height;
    }
}

static bool has_text_keys(const scrim_world *run, scrim_entity entity)
{
    const keys *keyed = GET(run, entity, keys);
    for (size_t i = 0; keyed && i < keyed->curves.count; i++)
        if (((const curve *)keyed->curves.items)[i].place.component.id == COMPONENT_lettering)
            return true;
    return false;
}

typedef struct lookout {
    composition *self;
    const scrim_world *run;
    double tick_seconds;
} lookout;

static void order_ahead(const lookout *work, scene_layer coming, double due_seconds, const canvas_view *view)
{
    int count = has_text_keys(work->run, coming.entity) ? KEYED_TICKS_AHEAD : 1, area[4];
    for (int i = 0; i < count; i++, coming.keys.frame++) {
        lettering_need need = {.due_seconds = due_seconds + i * work->tick_seconds};
        if (read_need(work->self, work->run, &coming, view, &need, area))
            ARRAY_PUSH(work->self->texts.needs, need);
    }
}

static void order_for_screens(void *context, scrim_entity entity, int64_t frame, double due_seconds)
{
    const lookout *work = context;
    if (!GET(work->run, entity, lettering) && !GET(work->run, entity, grid))
        return;
    scrim_entity to = GET(work->run, entity, route)->to;
    const composition *self = work->self;
    for (size_t i = 0; i < self->views.count + self->worn.count; i++) {
        const scrim_entity on =
            i < self->views.count ? self->views.items[i].view : self->worn.items[i - self->views.count];
        const screen *shown = GET(work->run, on, screen);
        canvas_view view;
        if (shown && canvas_view_of(work->self, work->run, to.bits ? to : on, on, shown->resolution, &view))
            order_ahead(work, (scene_layer){entity, .keys = {frame}}, MAX(due_seconds, work->tick_seconds), &view);
    }
}

void compose_texts_ahead(composition *self, const scrim_world *run, const scene *now)
{
    if (!scrim_component_count(run, COMPONENT(lettering)) && !scrim_component_count(run, COMPONENT(grid)))
        return;
    lookout work = {self, run, 1 / rational_to_double(now->fps)};
    ARRAY_EACH (each, now->layers)
        order_for_screens(&work, each->entity, each->keys.frame + !each->keys.waiting, 0);
    scene_visit_coming(now, run, order_for_screens, &work);
}
