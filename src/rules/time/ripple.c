#include "ripple.h"

#include <string.h>

#include "arrange.h"
#include "ecs/names.h"
#include "ecs/places.h"
#include "show/live_values.h"
#include "show/physics/parts.h"
#include "show/schedule.h"

typedef struct span {
    int64_t start, end;
} span;

typedef ARRAY(span) span_list;

typedef struct ripple {
    const document *doc;
    const scrim_world *world;
    scrim_entity line;
    span added;
    span_list removed; /* in order, and apart */
    json_t *changes;   /* what is null here is deleted, and nothing else happens to it */
} ripple;

static int64_t frames_removed(const ripple *self, span within)
{
    int64_t count = 0;
    ARRAY_EACH (cut, self->removed)
        count += MAX(MIN(cut->end, within.end) - MAX(cut->start, within.start), 0);
    return count;
}

/* Where a frame goes. One that is taken out goes to the cut. */
static int64_t moved(const ripple *self, int64_t frame)
{
    int64_t added = frame >= self->added.start ? self->added.end - self->added.start : 0;
    return frame + added - frames_removed(self, (span){INT64_MIN, frame});
}

/* What ends just where time is added does not grow. */
static int64_t moved_end(const ripple *self, int64_t end)
{
    return moved(self, end) - (end == self->added.start ? self->added.end - self->added.start : 0);
}

static bool is_deleted(const ripple *self, scrim_entity entity)
{
    return json_is_null(json_object_get(self->changes, ecs_name_of(self->world, entity)));
}

/* ---- Layers ---- */

typedef struct kept_part {
    const ripple *whole;
    int64_t origin; /* the layer's start before the edit */
    span kept;      /* what is left of the layer when its ends have been trimmed */
} kept_part;

/* Only what happens within the kept part moves a key, as a trim keeps the keys beyond a layer's ends in shape. */
static int64_t layer_key_frame(const void *context, int64_t frame)
{
    const kept_part *part = context;
    int64_t at = part->origin + frame, inside = CLAMP(at, part->kept.start, part->kept.end);
    int64_t to = inside == part->kept.end ? moved_end(part->whole, inside) : moved(part->whole, inside);
    return to + (at - inside) - moved(part->whole, part->kept.start);
}

static void ripple_layer(void *context, const tree_entry *entry)
{
    const ripple *self = context;
    scrim_entity entity = {entry->value}, ending_break;
    if (is_deleted(self, entity))
        return;
    const char *id = ecs_name_of(self->world, entity);
    kept_part part = {self, entry->number, {entry->number, entry->end}};
    ARRAY_EACH (cut, self->removed) {
        if (cut->start <= entry->number && entry->number < cut->end)
            part.kept.start = cut->end;
        if (cut->start < entry->end && entry->end <= cut->end)
            part.kept.end = cut->start;
    }
    int64_t start = moved(self, entry->number), duration = moved_end(self, entry->end) - start;
    bool resized = duration != layer_duration_until(self->world, entity, &ending_break);
    if (start != entry->number)
        arrange_put(self->changes, id, "layer", "start", json_integer(start));
    if (ending_break.bits ? is_deleted(self, ending_break) : resized)
        arrange_put(self->changes, id, "layer", "duration", json_integer(duration));
    if (resized)
        arrange_contents(self->doc, id, &(retiming){part.kept.start - part.origin, layer_key_frame, &part},
                         self->changes);
}

/* ---- All else that has a place in time ---- */

/* Each has a `timeline`, and the field with its frame. An `if` has an end too. Either may be left out, as -1. */
static const struct placed_component {
    const char *name, *frame, *end;
} placed_components[] = {
    {"break", "frame"}, {"cue", "frame"}, {"when.frame", "frame"}, {"do.seek", "frame"}, {"if", "from", "to"}};

static void read_field(const ecs_type *type, const void *component, const char *name, void *value)
{
    const scrim_field *field = ecs_field_find(type->desc.fields, type->desc.field_count, name);
    memcpy(value, (const char *)component + field->offset, field->bytes);
}

static void ripple_frames(const ripple *self, scrim_entity entity, const struct placed_component *kind)
{
    const scrim_component component = scrim_component_find(self->world, kind->name);
    const void *value = scrim_get(self->world, entity, component);
    if (!value)
        return;
    const ecs_type *type = ecs_type_of(self->world, component);
    scrim_entity line;
    span was = {-1, -1};
    read_field(type, value, "timeline", &line);
    read_field(type, value, kind->frame, &was.start);
    if (kind->end)
        read_field(type, value, kind->end, &was.end);
    if (timeline_named(self->world, line).bits != self->line.bits)
        return;
    const char *id = ecs_name_of(self->world, entity);
    const int64_t start = moved(self, was.start), end = MAX(moved_end(self, was.end), start + 1);
    if (start != was.start)
        arrange_put(self->changes, id, kind->name, kind->frame, json_integer(start));
    if (was.end >= 0 && end != was.end)
        arrange_put(self->changes, id, kind->name, kind->end, json_integer(end));
}

static void ripple_release(const ripple *self, scrim_entity entity)
{
    const rigid_body *given = GET(self->world, entity, rigid_body);
    if (given && given->release >= 0 && self->line.bits == show_root(self->world).bits &&
        moved(self, given->release) != given->release)
        arrange_put(self->changes, ecs_name_of(self->world, entity), "body", "release",
                    json_integer(moved(self, given->release)));
}

static int64_t show_key_frame(const void *context, int64_t frame)
{
    return moved(context, frame);
}

static json_t *finish(ripple *self)
{
    const scrim_world *world = self->world;
    schedule_visit_layers(world, self->line, INT64_MIN, INT64_MAX, ripple_layer, self);
    for (scrim_entity each = {0}; (each = ecs_name_next(world, each)).bits;) {
        if (is_deleted(self, each))
            continue;
        for (size_t i = 0; i < COUNT_OF(placed_components); i++)
            ripple_frames(self, each, &placed_components[i]);
        ripple_release(self, each);
        if (GET(world, each, keys) && !GET(world, each, layer) && !scrim_get(world, each, COMPONENT(effect)) &&
            keys_timeline(world, each).bits == self->line.bits)
            arrange_keys(self->doc, ecs_name_of(world, each), &(retiming){0, show_key_frame, self}, self->changes);
    }
    const timeline *settings = GET(world, self->line, timeline);
    if (settings && settings->duration && moved(self, settings->duration) != settings->duration)
        arrange_put(self->changes, ecs_name_of(world, self->line), "timeline", "duration",
                    json_integer(MAX(moved(self, settings->duration), 1)));
    ARRAY_FREE(self->removed);
    return self->changes;
}

json_t *ripple_insert(const document *doc, ripple_stretch added)
{
    return finish(
        &(ripple){doc, doc_world(doc), added.line, {added.at, added.at + added.frames}, .changes = json_object()});
}

static json_t *finish_deleting(ripple *self, json_t *reply)
{
    json_t *deleted = json_array(), *unused;
    const char *id;
    json_object_foreach (self->changes, id, unused)
        json_array_append_new(deleted, json_string(id));
    json_object_set_new(reply, "deleted", deleted);
    json_object_set_new(reply, "frames", json_integer(frames_removed(self, (span){INT64_MIN, INT64_MAX})));
    return finish(self);
}

/* ---- Deleting a stretch ---- */

static bool is_removed(const ripple *self, scrim_entity line, span time)
{
    return timeline_named(self->world, line).bits == self->line.bits &&
           frames_removed(self, time) == time.end - time.start;
}

/* A timeline that is also a break or a cue stays, and so does an entity that has a part elsewhere. */
static bool lies_inside(const ripple *self, scrim_entity entity)
{
    const layer *placed = GET(self->world, entity, layer);
    const section_break *stop = GET(self->world, entity, section_break);
    const cue *called = GET(self->world, entity, cue);
    if (placed)
        return is_removed(self, placed->timeline,
                          (span){placed->start, placed->start + layer_duration(self->world, entity)});
    return (stop || called) && !GET(self->world, entity, timeline) &&
           (!stop || is_removed(self, stop->timeline, (span){stop->frame, stop->frame + 1})) &&
           (!called || is_removed(self, called->timeline, (span){called->frame, called->frame + 1}));
}

json_t *ripple_delete(const document *doc, ripple_stretch removed, json_t *reply)
{
    ripple self = {doc, doc_world(doc), removed.line, .changes = json_object()};
    ARRAY_PUSH(self.removed, (span){removed.at, removed.at + removed.frames});
    for (scrim_entity each = {0}; (each = ecs_name_next(self.world, each)).bits;)
        if (lies_inside(&self, each))
            json_object_set_new(self.changes, ecs_name_of(self.world, each), json_null());
    return finish_deleting(&self, reply);
}

/* ---- Deleting layers ---- */

typedef struct gap_search {
    ripple *whole;
    span_list taken; /* by the deleted layers, joined where they touch */
    span now;        /* one of those */
    int64_t free_from;
} gap_search;

static void note_taken(void *context, const tree_entry *entry)
{
    gap_search *search = context;
    if (!is_deleted(search->whole, (scrim_entity){entry->value}))
        return;
    if (search->taken.count && entry->number <= ARRAY_LAST(search->taken).end)
        ARRAY_LAST(search->taken).end = MAX(ARRAY_LAST(search->taken).end, entry->end);
    else
        ARRAY_PUSH(search->taken, (span){MAX(entry->number, 0), entry->end});
}

static void remove_up_to(gap_search *search, int64_t end)
{
    if (search->free_from < end)
        ARRAY_PUSH(search->whole->removed, (span){search->free_from, end});
}

static void spare_layer(void *context, const tree_entry *entry)
{
    gap_search *search = context;
    span now = search->now;
    bool spans =
        entry->number <= now.start && entry->end >= now.end && entry->end - entry->number > now.end - now.start;
    if (spans || is_deleted(search->whole, (scrim_entity){entry->value}))
        return;
    remove_up_to(search, entry->number);
    search->free_from = MAX(search->free_from, entry->end);
}

json_t *ripple_delete_layers(const document *doc, const json_t *ids, json_t *reply, scrim_status *status)
{
    ripple self = {doc, doc_world(doc), .changes = json_object()};
    bool good = true;
    for (size_t i = 0; good && i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        const layer *placed = GET(self.world, ecs_name_find(self.world, id), layer);
        scrim_entity line = placed ? timeline_named(self.world, placed->timeline) : self.line;
        good = !self.line.bits || line.bits == self.line.bits ||
               status_fail(status, "\"%s\" is on another timeline than the layers before it", id);
        self.line = line;
        json_object_set_new(self.changes, id, json_null());
    }
    if (!good || !(self.line.bits || status_fail(status, "none of \"ids\" is a layer"))) {
        json_decref(self.changes);
        return NULL;
    }
    gap_search search = {&self};
    schedule_visit_layers(self.world, self.line, 0, INT64_MAX, note_taken, &search);
    ARRAY_EACH (each, search.taken) {
        search.now = *each;
        search.free_from = each->start;
        schedule_visit_layers(self.world, self.line, each->start, each->end, spare_layer, &search);
        remove_up_to(&search, each->end);
    }
    ARRAY_FREE(search.taken);
    return finish_deleting(&self, reply);
}
