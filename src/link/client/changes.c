#include "client/changes.h"

#include <string.h>

#include "base/shared.h"
#include "doc/value.h"

/* A host that never takes its records has only this many of entities that it never knew. */
enum { MOST_UNSEEN = 100000 };

json_t *state_set(const entity_state *state)
{
    return state->set ? state->set : row_set(state->base);
}

json_t *state_values(const entity_state *state)
{
    return state->values ? state->values : row_values(state->base);
}

bool state_is_lasting(const entity_state *state)
{
    return state->base ? *state->base->text == '{' : state->lasting;
}

void state_finish(entity_state *state)
{
    shared_release(state->base);
    json_decref(state->set);
    json_decref(state->values);
    *state = (entity_state){0};
}

static void insert_after(change_list *list, local_entity *before, local_entity *self)
{
    self->previous = before;
    self->next = before ? before->next : list->first;
    *(before ? &before->next : &list->first) = self;
    *(self->next ? &self->next->previous : &list->last) = self;
}

static void take_out(change_list *list, const local_entity *self)
{
    *(self->previous ? &self->previous->next : &list->first) = self->next;
    *(self->next ? &self->next->previous : &list->last) = self->previous;
}

void entity_flag(change_list *changes, local_entity *self, uint32_t flags, bool local)
{
    if (!flags)
        return;
    if (!self->flags)
        insert_after(changes, changes->last, self);
    self->local = local && (self->local || !self->flags);
    self->flags |= self->flags & SCRIM_CREATED ? flags & SCRIM_PIXELS_UPDATED : flags;
}

local_entity *entity_create(change_list *changes, int64_t identity, const char *id, entity_state state, bool local)
{
    local_entity *self = NEW(local_entity);
    *self = (local_entity){identity, text_copy(id), state};
    entity_flag(changes, self, SCRIM_CREATED, local);
    return self;
}

static bool is_required(const change_list *changes, const entity_state *state, const char *component)
{
    json_t *all = value_with_required(changes->schema, state_values(state));
    bool required = json_object_get(all, component) != NULL;
    json_decref(all);
    return required;
}

/* Of the components that `from` has. */
static uint32_t differences(const change_list *changes, const entity_state *from, const entity_state *to)
{
    uint32_t flags = 0;
    const char *name;
    json_t *fields;
    json_object_foreach (state_values(from), name, fields) {
        const json_t *other = json_object_get(state_values(to), name);
        if (!link_json_same(fields, other))
            flags |= text_equal(name, "transform") ? SCRIM_TRANSFORMED : SCRIM_PROPERTY_UPDATED;
        else if (!link_json_same(json_object_get(state_set(from), name), json_object_get(state_set(to), name)))
            flags |= SCRIM_PROPERTY_UPDATED;
        if (!other && !is_required(changes, to, name))
            flags |= SCRIM_STATE_UPDATED;
    }
    return flags;
}

void entity_change(change_list *changes, local_entity *self, const char *id, entity_state state, bool local)
{
    bool same_text = !self->state.values && !state.values && text_equal(self->state.base->text, state.base->text);
    uint32_t flags =
        same_text ? 0 : differences(changes, &self->state, &state) | differences(changes, &state, &self->state);
    if (!text_equal(self->id, id)) {
        flags |= SCRIM_STATE_UPDATED;
        if (self->old_id || (self->flags & SCRIM_CREATED))
            free(self->id);
        else
            self->old_id = self->id;
        self->id = text_copy(id);
    }
    state_finish(&self->state);
    self->state = state;
    entity_flag(changes, self, flags, local);
}

void entity_free(local_entity *self)
{
    if (!self)
        return;
    state_finish(&self->state);
    free(self->id);
    free(self->old_id);
    free(self);
}

void entity_destroy(change_list *changes, local_entity *self, bool local)
{
    if (self->flags)
        take_out(changes, self);
    if ((self->flags & SCRIM_CREATED) && changes->unseen == MOST_UNSEEN) {
        entity_free(self);
        return;
    }
    changes->unseen += (self->flags & SCRIM_CREATED) != 0;
    self->local = local && (self->local || !self->flags);
    self->flags = (self->flags & SCRIM_CREATED) | SCRIM_DESTROYED;
    state_finish(&self->state);
    insert_after(changes, changes->last_destroyed, self);
    changes->last_destroyed = self;
}

bool changes_pop(change_list *self, scrim_link_change *change)
{
    local_entity *first = self->first;
    if (!first)
        return false;
    take_out(self, first);
    self->last_destroyed = self->last_destroyed == first ? NULL : self->last_destroyed;
    self->unseen -= first->flags == (SCRIM_CREATED | SCRIM_DESTROYED);
    bool renamed = first->old_id && !text_equal(first->old_id, first->id);
    size_t id_size = strlen(first->id) + 1;
    text_truncate(&self->taken, 0);
    text_add_bytes(&self->taken, first->id, id_size);
    if (renamed)
        text_add(&self->taken, first->old_id);
    *change = (scrim_link_change){change->size, first->flags, self->taken.data,
                                  renamed ? self->taken.data + id_size : NULL, first->local};
    free(first->old_id);
    first->old_id = NULL;
    first->flags = 0;
    if (change->flags & SCRIM_DESTROYED)
        entity_free(first);
    return true;
}

void changes_finish(change_list *self)
{
    for (scrim_link_change each = {0}; changes_pop(self, &each);)
        continue;
    free(self->taken.data);
}
