#include "time/dissolves.h"

#include <string.h>

#include "base/shared.h"
#include "show/schedule.h"

static const scrim_field dissolves_fields[] = {ECS_SHARED_FIELD(dissolves, old)};

const scrim_component_desc dissolves_desc =
    SCRIM_COMPONENT(dissolves, .name = "scrim.dissolves", SCRIM_FIELDS(dissolves_fields), .passing = true);

static void finish_pictures(void *block)
{
    old_pictures *old = block;
    for (size_t i = 0; i < MOST_OLD_PICTURES; i++)
        ARRAY_FREE(old->items[i].layers);
}

static void drop_oldest(old_pictures *old)
{
    old_picture dropped = old->items[0];
    memmove(old->items, old->items + 1, --old->count * sizeof dropped);
    old->items[old->count] = dropped;
}

typedef struct capture {
    const scrim_world *run;
    const transport *showing;
    int64_t next_frame;
    old_picture *into;
} capture;

static void capture_layer(void *context, const tree_entry *entry)
{
    const capture *taking = context;
    scrim_entity entity = {entry->value};
    ARRAY_PUSH(taking->into->layers, (old_layer){entity, taking->next_frame - entry->number,
                                                 transport_held(taking->run, taking->showing, entity)});
}

void dissolves_begin(scrim_world *run, scrim_entity line, const transport *showing, int64_t next_frame, int64_t fade)
{
    if (!fade) {
        dissolves_clear(run, line);
        return;
    }
    dissolves *own = MODIFY(run, line, dissolves);
    if (!own->old)
        own->old = shared_create(sizeof *own->old, finish_pictures);
    if (own->old->count == MOST_OLD_PICTURES)
        drop_oldest(own->old);
    old_picture *added = &own->old->items[own->old->count++];
    added->layers.count = 0;
    added->fade = fade;
    added->age = -1;
    if (showing->state != TRANSPORT_STOPPED)
        schedule_visit_layers(run, line, showing->frame, showing->frame + 1, capture_layer,
                              &(capture){run, showing, next_frame, added});
}

void dissolves_clear(scrim_world *run, scrim_entity line)
{
    old_pictures *old = GET(run, line, dissolves)->old;
    if (old)
        old->count = 0;
}

void dissolves_advance(scrim_world *run, scrim_entity line, int64_t ticks)
{
    old_pictures *old = GET(run, line, dissolves)->old;
    size_t finished = 0; /* a picture that has faded out takes those that were mixed into it along */
    for (size_t i = 0; old && i < old->count; i++) {
        old_picture *each = &old->items[i];
        each->age = MAX(each->age + ticks, 0);
        finished = each->age >= each->fade ? i + 1 : finished;
    }
    while (finished--)
        drop_oldest(old);
}

float dissolve_amount(const old_picture *from, double later)
{
    return (float)(((double)(from->age + 1) + later) / (double)(from->fade + 1));
}
