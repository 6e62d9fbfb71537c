#include "live/scene_build.h"

#include <string.h>

#include "behaviours/spawn.h"
#include "ecs/names.h"
#include "show/schedule.h"
#include "time/dissolves.h"

static int compare_timelines(const void *a, const void *b, const void *context)
{
    const scrim_world *run = context;
    scrim_entity first = *(const scrim_entity *)a, second = *(const scrim_entity *)b, root = show_root(run);
    int order = COMPARE(GET(run, first, timeline)->z, GET(run, second, timeline)->z);
    order = order ? order : COMPARE(first.bits != root.bits, second.bits != root.bits);
    return order ? order : strcmp(ecs_name_of(run, first), ecs_name_of(run, second));
}

void scene_list_timelines(scene *self, const scrim_world *run, scrim_query *timelines)
{
    self->fps = show_fps(run);
    entities_of_query(run, timelines, &self->timelines);
    memory_sort(self->timelines.items, self->timelines.count, sizeof(scrim_entity), compare_timelines, run);
}

void scene_list_stage(scene *self, const scrim_world *run, scrim_query *screens, scrim_query *projectors)
{
    self->projectors.count = self->screens.count = 0;
    if (!scrim_component_count(run, COMPONENT(projector)) && !scrim_component_count(run, COMPONENT(camera)))
        return;
    entities_of_query(run, screens, &self->screens);
    entities_of_query(run, projectors, &self->projectors);
    entities_sort_by_id(run, &self->screens);
    entities_sort_by_id(run, &self->projectors);
}

typedef struct builder {
    scene *self;
    const scrim_world *run;
    const transport *state;
    scrim_entity line;
    bool holding;
} builder;

static void add_layer(const builder *work, scene_layer added)
{
    const layer *placed = GET(work->run, added.entity, layer);
    if (!placed || !placed->enabled)
        return;
    if (!GET(work->run, added.entity, route) &&
        (scrim_get(work->run, added.entity, COMPONENT(animate)) || scrim_get(work->run, added.entity, COMPONENT(bake))))
        return; /* a move or a bake is neither seen nor heard, and thousands can be on at once */
    added.keys.protected = work->holding;
    blend mixing = {0};
    LIVE_READ(work->run, added.entity, blend, added.keys, &mixing);
    added.z = mixing.z;
    added.track = placed->track;
    added.start = added.spawned ? added.start : placed->start;
    added.id = ecs_name_of(work->run, added.entity);
    ARRAY_PUSH(work->self->layers, added);
}

static void add_active_layer(void *context, const tree_entry *entry)
{
    const builder *work = context;
    const transport *state = work->state;
    scrim_entity entity = {entry->value};
    int64_t frame = state->frame - entry->number;
    bool runs_on = state->state == TRANSPORT_PARKED && GET(work->run, entity, layer)->section == SECTION_NORMAL;
    add_layer(work, (scene_layer){.entity = entity,
                                  .ticks = frame + transport_held(work->run, state, entity),
                                  .keys = {frame + state->at_break, state->at_break},
                                  .moving = state->state == TRANSPORT_PLAYING || runs_on});
}

/* They belong to no section, so they are in every picture of a dissolve. */
static void add_spawned_layers(const builder *work)
{
    const spawns *own = GET(work->run, work->line, spawns);
    for (size_t i = 0; own && i < own->live->count; i++) {
        const instance *each = &own->live->items[i];
        add_layer(work, (scene_layer){.entity = each->prototype,
                                      .spawned = each->serial,
                                      .ticks = each->age,
                                      .keys = {each->age},
                                      .moving = instance_is_moving(work->run, each, work->state),
                                      .start = each->start});
    }
}

static int compare_layers(const void *a, const void *b, const void *context)
{
    (void)context;
    const scene_layer *first = a, *second = b;
    int order = first->z != second->z ? COMPARE(first->z, second->z) : COMPARE(first->track, second->track);
    order = order ? order : COMPARE(first->start, second->start);
    order = order ? order : COMPARE(first->spawned, second->spawned);
    return order ? order : strcmp(first->id, second->id);
}

/* Makes a picture of the layers from `first` on, and the spawned ones. */
static void add_picture(const builder *work, size_t first, float amount)
{
    scene *self = work->self;
    add_spawned_layers(work);
    size_t count = self->layers.count - first;
    if (count)
        memory_sort(self->layers.items + first, count, sizeof(scene_layer), compare_layers, NULL);
    for (size_t i = self->pictures.count; i-- > 0 && self->pictures.items[i].timeline.bits == work->line.bits;)
        self->pictures.items[i].weight *= 1 - amount;
    ARRAY_PUSH(self->pictures, (scene_picture){work->line, first, count, amount, amount, work->holding});
}

static void add_timeline(scene *self, const scrim_world *run, scrim_entity line, bool holding)
{
    builder work = {self, run, GET(run, line, transport), line, holding};
    if (work.state->state == TRANSPORT_STOPPED)
        return;
    const old_pictures *old = GET(run, line, dissolves)->old;
    float amount = 1;
    for (size_t i = 0; old && i < old->count; i++) {
        const old_picture *from = &old->items[i];
        size_t first = self->layers.count;
        ARRAY_EACH (each, from->layers)
            add_layer(&work, (scene_layer){.entity = each->entity,
                                           .ticks = each->frame + from->age + each->held,
                                           .keys = {each->frame + from->age},
                                           .moving = work.state->state != TRANSPORT_PAUSED});
        add_picture(&work, first, amount);
        amount = dissolve_amount(from, 0);
    }
    size_t first = self->layers.count;
    schedule_visit_layers(run, line, work.state->frame, work.state->frame + 1, add_active_layer, &work);
    add_picture(&work, first, amount);
}

void scene_build(scene *self, const scrim_world *run, scrim_entity holding, float panic_amount)
{
    self->layers.count = self->pictures.count = 0;
    self->panic = panic_amount;
    ARRAY_EACH (line, self->timelines)
        if (line->bits != holding.bits)
            add_timeline(self, run, *line, false);
    if (GET(run, holding, transport))
        add_timeline(self, run, holding, true);
}

void scene_finish(scene *self)
{
    ARRAY_FREE(self->layers);
    ARRAY_FREE(self->pictures);
    ARRAY_FREE(self->timelines);
    ARRAY_FREE(self->screens);
    ARRAY_FREE(self->projectors);
}
