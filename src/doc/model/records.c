#include "model/model.h"

#include "base/shared.h"
#include "ecs/names.h"

void record_note(document *self, record *changed)
{
    if (!changed->noted)
        ARRAY_PUSH(self->noted, changed);
    changed->noted = true;
}

record *record_for(document *self, const char *id)
{
    record *found = map_get(&self->records, id);
    if (!found) {
        found = NEW(record);
        found->id = shared_text(id);
        map_put(&self->records, found->id, found);
    }
    record_note(self, found);
    return found;
}

void record_touch(document *self, record *touched, bool stale)
{
    if (!touched->pending)
        ARRAY_PUSH(self->pending, touched);
    touched->pending = true;
    touched->stale |= stale;
    record_note(self, touched);
}

void record_touch_all(document *self, bool stale)
{
    record *each;
    for (size_t cursor = 0; (each = map_next(&self->records, &cursor));)
        if (each->values)
            record_touch(self, each, stale);
}

void record_swap_ids(document *self, const char *id, const char *new_id)
{
    record *pair[] = {record_for(self, id), record_for(self, new_id)};
    const char *ids[] = {pair[1]->id, pair[0]->id};
    for (int i = 0; i < 2; i++) {
        pair[i]->id = ids[i];
        map_put(&self->records, ids[i], pair[i]);
        record_touch(self, pair[i], false);
        for (const mention *each = pair[i]->in; each; each = each->next_in)
            record_touch(self, each->from, true);
    }
}

char *record_unique_key(const char *component, const char *field, const char *text)
{
    return text_format("/%s/%s/%s", component, field, text);
}

static record *mentioned_record(document *self, const mention *like, const char *text)
{
    if (like->leaf->unique) {
        char *key = record_unique_key(ecs_type_of(self->world, like->component)->desc.name, like->leaf->name, text);
        record *claim = record_for(self, key);
        free(key);
        return claim;
    }
    record *target = record_for(self, text);
    if (!target->entity.bits) {
        scrim_component kind = scrim_component_find(self->world, like->leaf->target ? like->leaf->target : "");
        target->entity = scrim_entity_create(self->world, kind);
        ecs_name_set(self->world, target->entity, target->id, false);
    }
    return target;
}

record *record_mention(document *self, mention like, const char *text)
{
    mention *made = NEW(mention);
    *made = like;
    made->to = mentioned_record(self, &like, text);
    made->owned = like.leaf->owned;
    made->acyclic = like.leaf->acyclic;
    made->round = self->round;
    made->next_out = like.from->out;
    like.from->out = made;
    made->next_in = made->to->in;
    if (made->next_in)
        made->next_in->previous_in = made;
    made->to->in = made;
    made->to->owners += made->owned;
    return made->to;
}

void record_drop_mentions(document *self, record *from, scrim_component component)
{
    for (mention **at = &from->out; *at;) {
        mention *dropped = *at;
        if (component.id && dropped->component.id != component.id) {
            at = &dropped->next_out;
            continue;
        }
        *at = dropped->next_out;
        *(dropped->previous_in ? &dropped->previous_in->next_in : &dropped->to->in) = dropped->next_in;
        if (dropped->next_in)
            dropped->next_in->previous_in = dropped->previous_in;
        dropped->to->owners -= dropped->owned;
        dropped->to->disowned |= dropped->owned;
        record_note(self, dropped->to);
        free(dropped);
    }
}

static void add_if_lasting(const document *self, const char *id, json_t *set)
{
    if (json_object_get(self->entities, id))
        json_object_set_new(set, id, json_true());
}

json_t *doc_referrers(const document *self, json_t *ids)
{
    json_t *found = json_object(), *overlay, *unused;
    const char *id, *author;
    json_object_foreach (ids, id, unused) {
        const record *target = map_get(&self->records, id);
        for (const mention *each = target ? target->in : NULL; each; each = each->next_in)
            add_if_lasting(self, each->from->id, found);
    }
    json_object_foreach (self->overlays, author, overlay)
        json_object_foreach (overlay, id, unused)
            add_if_lasting(self, id, found);
    return found;
}

static void record_free(record *freed)
{
    for (mention *next; freed->out; freed->out = next) {
        next = freed->out->next_out;
        free(freed->out);
    }
    stream_forget(freed);
    json_decref(freed->values);
    shared_release(freed->id);
    free(freed);
}

void record_collect(document *self)
{
    observer_tell(self);
    ARRAY_EACH (each, self->noted) {
        record *candidate = *each;
        candidate->noted = candidate->disowned = false;
        if (candidate->values || candidate->in)
            continue;
        if (candidate->entity.bits) {
            ecs_name_set(self->world, candidate->entity, NULL, false);
            scrim_entity_destroy(self->world, candidate->entity);
        }
        map_remove(&self->records, candidate->id);
        record_free(candidate);
    }
    self->noted.count = 0;
}

void record_free_all(document *self)
{
    record *each;
    for (size_t cursor = 0; (each = map_next(&self->records, &cursor));)
        record_free(each);
    map_finish(&self->records);
    ARRAY_FREE(self->pending);
    ARRAY_FREE(self->noted);
    ARRAY_FREE(self->changes);
}
