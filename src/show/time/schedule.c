#include "show/schedule.h"

#include <math.h>

#include "base/text.h"
#include "ecs/names.h"
#include "show/clip_time.h"
#include "show/physics/bake.h"

enum { DEFAULT_SECONDS = 10 };

scrim_entity show_root(const scrim_world *world)
{
    return ecs_name_find(world, "show");
}

rational show_fps(const scrim_world *world)
{
    const timeline *own = GET(world, show_root(world), timeline);
    return (rational){own->fps.num, own->fps.den};
}

int64_t show_ticks_in(const scrim_world *world, double seconds)
{
    return llround(seconds * rational_to_double(show_fps(world)));
}

scrim_entity timeline_named(const scrim_world *world, scrim_entity reference)
{
    return reference.bits ? reference : show_root(world);
}

int64_t timeline_duration(const scrim_world *world, scrim_entity line)
{
    const timeline *settings = GET(world, line, timeline);
    if (settings && settings->duration)
        return settings->duration;
    int64_t layers = tree_last_end(ecs_index(world, COMPONENT(layer)), line.bits);
    int64_t breaks = tree_last_end(ecs_index(world, COMPONENT(section_break)), line.bits);
    return MAX(MAX(layers, breaks), 1);
}

int64_t layer_duration(const scrim_world *world, scrim_entity subject)
{
    scrim_entity unused;
    return layer_duration_until(world, subject, &unused);
}

int64_t layer_duration_until(const scrim_world *world, scrim_entity subject, scrim_entity *ending_break)
{
    const layer *placed = GET(world, subject, layer);
    *ending_break = (scrim_entity){0};
    if (placed->duration)
        return placed->duration;
    const bake_data *recorded = bake_data_of(world, subject);
    if (recorded)
        return MAX((int64_t)recorded->frame_count - 1 - GET(world, subject, bake)->offset, 1);
    rational fps = show_fps(world);
    clip_time time;
    int64_t own = clip_time_of(world, subject, fps, &time) ? clip_time_length(&time) : 0;
    if (own && time.end == CLIP_HOLD)
        return own;
    mark next = schedule_break_from(world, timeline_named(world, placed->timeline), placed->start + 1);
    if (next.entity.bits && ecs_name_is_listed(world, subject) && !scrim_get(world, subject, COMPONENT(animate))) {
        *ending_break = next.entity;
        return next.frame - placed->start;
    }
    return own ? own : (int64_t)wide_ceil_div((wide_int)DEFAULT_SECONDS * fps.num, fps.den);
}

void schedule_visit_layers(const scrim_world *world, scrim_entity line, int64_t from, int64_t to,
                           void (*visit)(void *context, const tree_entry *entry), void *context)
{
    tree_visit(ecs_index(world, COMPONENT(layer)), line.bits, from, to, visit, context);
}

void schedule_visit_prototypes(const scrim_world *world, void (*visit)(void *context, const tree_entry *entry),
                               void *context)
{
    schedule_visit_layers(world, (scrim_entity){0}, 0, 1, visit, context);
}

static mark mark_of(const tree_entry *entry)
{
    return entry ? (mark){{entry->value}, entry->number} : (mark){0};
}

mark schedule_break_from(const scrim_world *world, scrim_entity line, int64_t frame)
{
    return mark_of(tree_from(ecs_index(world, COMPONENT(section_break)), (tree_entry){line.bits, frame}));
}

mark schedule_break_before(const scrim_world *world, scrim_entity line, int64_t frame)
{
    return mark_of(tree_before(ecs_index(world, COMPONENT(section_break)), (tree_entry){line.bits, frame}));
}

mark schedule_cue_from(const scrim_world *world, scrim_entity line, int64_t frame)
{
    return mark_of(tree_from(ecs_index(world, COMPONENT(cue)), (tree_entry){line.bits, frame}));
}

mark schedule_cue_before(const scrim_world *world, scrim_entity line, int64_t frame)
{
    return mark_of(tree_before(ecs_index(world, COMPONENT(cue)), (tree_entry){line.bits, frame}));
}

mark schedule_cue_beside(const scrim_world *world, scrim_entity called, bool after)
{
    const cue *own = GET(world, called, cue);
    const tree_entry key = {timeline_named(world, own->timeline).bits, own->frame, own->number, called.bits + after};
    return mark_of((after ? tree_from : tree_before)(ecs_index(world, COMPONENT(cue)), key));
}

scrim_entity schedule_cue_numbered(const scrim_world *world, const char *number)
{
    const tree_entry *found = tree_from(ecs_index(world, COMPONENT(cue)), (tree_entry){.text = number});
    return (scrim_entity){found && *number && text_equal(found->text, number) ? found->value : 0};
}

int64_t schedule_fade_at(const scrim_world *world, scrim_entity line, int64_t frame)
{
    const tree *breaks = ecs_index(world, COMPONENT(section_break));
    int64_t fade = 0;
    tree_entry key = {line.bits, frame};
    for (const tree_entry *each; (each = tree_from(breaks, key)) && each->number == frame; key.value = each->value + 1)
        fade = MAX(fade, each->end - frame - 1);
    return fade;
}
