/* What DMX levels do to a show. A desk repeats its levels many times a second, so only a change acts. */
#include "control/rules.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/shared.h"
#include "show/receipt.h"
#include "show/run.h"
#include "show/schedule.h"

#define CHANNEL_FIELDS(owner)                                                      \
    SCRIM_FIELD(owner, universe, .initial = "1", .max = DMX_LAST_UNIVERSE,         \
                .help = "As it is sent: Art-Net counts from 0, and sACN from 1."), \
        SCRIM_FIELD(owner, channel, .initial = "1", .min = 1, .max = DMX_CHANNELS, \
                    .help = "The first of its channels."),                         \
        SCRIM_FIELD(owner, fine, .help = "A level has 16 bits, in two channels with the coarse one first.")
#define RANGE_END .optional = true, .min = -DMX_WIDEST_RANGE, .max = DMX_WIDEST_RANGE

static const scrim_field dmx_field_fields[] = {
    CHANNEL_FIELDS(dmx_field),
    SCRIM_FIELD(dmx_field, address, .meaning = SCRIM_ADDRESS,
                .help = "The live field to override. A vector or a colour takes a level for each of its parts."),
    SCRIM_FIELD(dmx_field, from, RANGE_END, .help = "The value at level 0. Left out, the field's least, or 0."),
    SCRIM_FIELD(dmx_field, to, RANGE_END, .help = "The value at full. Left out, the field's most, or 1."),
    SCRIM_FIELD(dmx_field, lost, .choices = SCRIM_NAMES("hold", "release"),
                .help = "What becomes of the override when the universe is no longer sent."),
};

const scrim_component_desc dmx_field_desc = SCRIM_COMPONENT(
    dmx_field, .name = "dmx.field", SCRIM_FIELDS(dmx_field_fields), .help = "Gives a live field to a DMX channel.");

static const scrim_field dmx_cue_fields[] = {
    CHANNEL_FIELDS(dmx_cue),
    SCRIM_FIELD(dmx_cue, cue, .target = "cue", .help = "The cue to fire. With none, the level is a cue's number."),
    SCRIM_FIELD(dmx_cue, threshold, .initial = "128", .min = 1, .max = 65535,
                .help = "The cue fires when the level rises to this."),
};

const scrim_component_desc dmx_cue_desc =
    SCRIM_COMPONENT(dmx_cue, .name = "dmx.cue", SCRIM_FIELDS(dmx_cue_fields), .needs = SCRIM_NAMES("scrim.dmx_level"),
                    .help = "Fires cues from a DMX channel.");

/* The level that a dmx.cue last heard. */
typedef struct dmx_level {
    int32_t level;
    bool known; /* what a desk was left at, or did while the show was disarmed, must fire nothing */
} dmx_level;

const scrim_component_desc dmx_level_desc = SCRIM_COMPONENT(dmx_level, .name = "scrim.dmx_level", .passing = true);

/* The override that a dmx.field last made. */
typedef struct grip {
    scrim_entity mapping, target;
    ecs_place place;
    ecs_value value;
} grip;

typedef ARRAY(grip) grip_list;

/* On the entity `show`, so that a mapping which is deleted can still let go. In the order of the mappings' handles. */
typedef struct dmx_grips {
    grip_list *list; /* a shared block that only the run world holds */
} dmx_grips;

static const scrim_field dmx_grips_fields[] = {ECS_SHARED_FIELD(dmx_grips, list)};

const scrim_component_desc dmx_grips_desc =
    SCRIM_COMPONENT(dmx_grips, .name = "scrim.dmx_grips", SCRIM_FIELDS(dmx_grips_fields), .passing = true);

static bool is_frame_of(const message *heard, int universe)
{
    return heard->kind == MESSAGE_DMX && heard->universe == universe;
}

/* The level that is `index` levels after the one at `channel`, or -1 if the frame ends before it. */
static int level_at(const message *frame, int channel, bool fine, int index)
{
    size_t at = (size_t)channel - 1 + (size_t)index * (1 + fine);
    if (at + fine >= frame->size)
        return -1;
    return fine ? frame->bytes[at] << 8 | frame->bytes[at + 1] : frame->bytes[at];
}

static int choice_count(const scrim_field *field)
{
    int count = 0;
    while (field->choices && field->choices[count])
        count++;
    return field->type == SCRIM_BOOL ? 2 : count;
}

static double range_end(double given, double own, double otherwise)
{
    return given >= -DMX_WIDEST_RANGE ? given : fabs(own) <= DMX_WIDEST_RANGE ? own : otherwise;
}

static double number_for(const dmx_field *map, const scrim_field *field, const ecs_place *place, int level)
{
    int levels = map->fine ? 65536 : 256, choices = choice_count(field);
    if (choices)
        return floor((double)level * choices / levels);
    double from = range_end(map->from, place->min, 0), to = range_end(map->to, place->max, 1);
    double number = from + (to - from) * level / (levels - 1);
    return CLAMP(number, place->min, place->max);
}

static bool read_levels(const scrim_world *world, const dmx_field *map, const message *frame, grip *wanted)
{
    scrim_field field;
    if (ecs_address_find(world, map->address, &wanted->target, &wanted->place, &field, NULL) != ECS_FOUND ||
        field.type == SCRIM_TEXT)
        return false;
    ecs_value *value = &wanted->value;
    memset(value, 0, sizeof *value);
    for (int axis = 0; axis < ecs_field_axes(&field); axis++) {
        int level = level_at(frame, map->channel, map->fine, axis);
        if (level < 0)
            return false;
        double number = number_for(map, &field, &wanted->place, level);
        if (field.type == SCRIM_BOOL)
            value->flag = number > 0;
        else if (field.type == SCRIM_INT32)
            value->ints[axis] = (int32_t)lround(number);
        else if (field.type == SCRIM_INT64)
            value->wide = llround(number);
        else if (field.type == SCRIM_FLOAT)
            value->floats[axis] = (float)number;
        else
            value->real = number;
    }
    return true;
}

static void finish_grips(void *block)
{
    ARRAY_FREE(*(grip_list *)block);
}

static grip_list *grips_of(scrim_world *world)
{
    dmx_grips *own = ADD(world, show_root(world), dmx_grips);
    if (!own->list)
        own->list = shared_create(sizeof *own->list, finish_grips);
    return own->list;
}

/* Adds one with no target if there is none. */
static grip *grip_of(grip_list *grips, scrim_entity mapping)
{
    size_t low = 0;
    for (size_t high = grips->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (grips->items[middle].mapping.bits < mapping.bits)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == grips->count || grips->items[low].mapping.bits != mapping.bits) {
        ARRAY_RESERVE(*grips, grips->count + 1);
        memmove(grips->items + low + 1, grips->items + low, (grips->count++ - low) * sizeof *grips->items);
        grips->items[low] = (grip){.mapping = mapping};
    }
    return &grips->items[low];
}

static void let_go(const tick *now, grip *held_field)
{
    if (held_field->target.bits)
        tick_do(now, &(show_input){INPUT_RELEASE, .entity = held_field->target, .place = held_field->place});
    held_field->target = (scrim_entity){0};
}

static void drop_deleted(const tick *now, grip_list *grips)
{
    size_t kept = 0;
    ARRAY_EACH (each, *grips) {
        if (GET(now->public.world, each->mapping, dmx_field))
            grips->items[kept++] = *each;
        else
            let_go(now, each);
    }
    grips->count = kept;
}

static void follow_frame(const tick *now, const dmx_field *map, const message *frame, grip *last)
{
    grip wanted = {.mapping = last->mapping};
    if (!read_levels(now->public.world, map, frame, &wanted)) {
        if (frame->size || map->lost == DMX_RELEASE)
            let_go(now, last);
        return;
    }
    if (wanted.target.bits != last->target.bits || wanted.place.component.id != last->place.component.id ||
        wanted.place.offset != last->place.offset || wanted.place.bytes != last->place.bytes)
        let_go(now, last);
    else if (memcmp((const char *)&wanted.value, (const char *)&last->value, wanted.place.bytes) == 0)
        return;
    *last = wanted;
    receipt_note_taken(frame, last->mapping);
    tick_do(now, &(show_input){INPUT_SET, true, .entity = last->target, .place = last->place, .value = last->value});
}

static const message *latest_frame(const tick *now, int universe)
{
    for (size_t i = now->heard->count; i--;)
        if (is_frame_of(now->heard->items[i], universe))
            return now->heard->items[i];
    return NULL;
}

static void map_fields(scrim_query *mappings, const scrim_tick *public)
{
    const tick *now = (const tick *)public;
    grip_list *grips = grips_of(public->world);
    drop_deleted(now, grips);
    for (scrim_run run; now->heard->count && scrim_query_next(mappings, &run);) {
        for (size_t i = 0; i < run.count; i++) {
            const dmx_field *map = (const dmx_field *)run.arrays[0] + i;
            const message *frame = latest_frame(now, map->universe);
            if (frame)
                follow_frame(now, map, frame, grip_of(grips, scrim_run_entity(&run, i)));
        }
    }
}

const scrim_system_desc dmx_field_system = {sizeof(scrim_system_desc), "dmx.field", {{"dmx.field"}}, map_fields};

static scrim_entity cue_for_change(const scrim_world *world, const dmx_cue *map, int before, int level)
{
    if (map->cue.bits)
        return before < map->threshold && level >= map->threshold ? map->cue : (scrim_entity){0};
    char number[16];
    snprintf(number, sizeof number, "%d", level);
    return level && level != before ? schedule_cue_numbered(world, number) : (scrim_entity){0};
}

static void watch_channel(const tick *now, scrim_entity mapping, const dmx_cue *map, dmx_level *last)
{
    last->known &= show_run_is_armed(now->run);
    ARRAY_EACH (heard, *now->heard) {
        int level = is_frame_of(*heard, map->universe) ? level_at(*heard, map->channel, map->fine, 0) : -1;
        if (level < 0)
            continue;
        scrim_entity fired = cue_for_change(now->public.world, map, last->known ? last->level : level, level);
        if (fired.bits) {
            tick_do(now, &(show_input){INPUT_TRANSPORT, true, .command = {VERB_CUE, .cue = fired}});
            receipt_note_taken(*heard, mapping);
        }
        *last = (dmx_level){level, true};
    }
}

static void map_cues(scrim_query *mappings, const scrim_tick *now)
{
    for (scrim_run run; scrim_query_next(mappings, &run);)
        for (size_t i = 0; i < run.count; i++)
            watch_channel((const tick *)now, scrim_run_entity(&run, i), (const dmx_cue *)run.arrays[0] + i,
                          (dmx_level *)run.arrays[1] + i);
}

const scrim_system_desc dmx_cue_system = {
    sizeof(scrim_system_desc), "dmx.cue", {{"dmx.cue"}, {"scrim.dmx_level", SCRIM_WRITE}}, map_cues};
