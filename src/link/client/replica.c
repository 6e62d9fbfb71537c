#include "client/replica.h"

#include <string.h>

#include "base/shared.h"

local_entity *replica_find(const replica *self, const char *id)
{
    const slot *found = id ? map_get(&self->slots, id) : NULL;
    return found ? found->shown : NULL;
}

local_entity *replica_find_key(const replica *self, uint64_t key)
{
    const slot *found = key_map_get(&self->by_key, key);
    return found && found->shown && found->shown->identity == (int64_t)key ? found->shown : NULL;
}

static slot *slot_for(replica *self, const char *id)
{
    slot *found = map_get(&self->slots, id);
    if (!found) {
        size_t size = strlen(id) + 1;
        found = memory_zeroed(sizeof *found + size);
        map_put(&self->slots, memcpy(found->id, id, size), found);
    }
    return found;
}

static slot *touch(replica *self, slot *changed)
{
    if (!changed->stale)
        ARRAY_PUSH(self->stale, changed);
    changed->stale = true;
    return changed;
}

static void free_slot(slot *freed)
{
    ARRAY_EACH (each, freed->guesses)
        json_decref(each->merge);
    free(freed->guesses.items);
    shared_release(freed->base);
    entity_free(freed->shown);
    free(freed);
}

static void free_if_unused(replica *self, slot *unused)
{
    if (unused->base || unused->shown || unused->guesses.count || unused->stale)
        return;
    map_remove(&self->slots, unused->id);
    free_slot(unused);
}

/* A guess that is for another entity than the one that has the id will be refused, and so does nothing. */
static int64_t identity_after(int64_t identity, const guess *next)
{
    if (next->identity != identity)
        return identity;
    return json_is_null(next->merge) ? 0 : identity ? identity : -(int64_t)next->ticket;
}

/* Returns the state after a guess that applies and does not delete. `before` is null for one that creates. */
static entity_state state_after(const entity_state *before, const guess *next)
{
    json_t *set = before ? state_set(before) : NULL;
    return (entity_state){NULL,
                          next->transient ? (set ? json_incref(set) : json_object()) : doc_json_merge(set, next->merge),
                          doc_json_merge(before ? state_values(before) : NULL, next->merge),
                          !next->transient || (before && state_is_lasting(before))};
}

static int64_t identity_at(const slot *at)
{
    int64_t identity = at->base ? (int64_t)at->base->key : 0;
    ARRAY_EACH (each, at->guesses)
        identity = identity_after(identity, each);
    return identity;
}

static entity_state state_at(const slot *at)
{
    entity_state state = {shared_retain(at->base)};
    int64_t identity = at->base ? (int64_t)at->base->key : 0;
    ARRAY_EACH (each, at->guesses) {
        if (each->identity == identity && !json_is_null(each->merge)) {
            entity_state next = state_after(identity ? &state : NULL, each);
            state_finish(&state);
            state = next;
        }
        identity = identity_after(identity, each);
    }
    return state;
}

void replica_guess(replica *self, const char *id, guess made)
{
    slot *at = slot_for(self, id);
    ARRAY_PUSH(at->guesses, made);
    if (json_is_null(made.merge)) {
        if (at->shown)
            entity_destroy(&self->changes, at->shown, true);
        at->shown = NULL;
    } else if (at->shown) {
        entity_change(&self->changes, at->shown, id, state_after(&at->shown->state, &made), true);
    } else {
        at->shown = entity_create(&self->changes, -(int64_t)made.ticket, id, state_after(NULL, &made), true);
    }
}

void replica_settle(replica *self, const char *id, uint64_t key)
{
    slot *at = touch(self, slot_for(self, id));
    int64_t unborn = -(int64_t)at->guesses.items[0].ticket;
    json_decref(at->guesses.items[0].merge);
    memmove(at->guesses.items, at->guesses.items + 1, --at->guesses.count * sizeof(guess));
    if (!key)
        return;
    ARRAY_EACH (each, at->guesses)
        each->identity = each->identity == unborn ? (int64_t)key : each->identity;
    if (at->shown && at->shown->identity == unborn)
        at->shown->identity = (int64_t)key;
    key_map_put(&self->known, key, at);
}

/* Brings what is shown at the stale ids up to date. An entity that leaves one and comes to another was renamed. */
static void refresh(replica *self)
{
    key_map homeless = {0};
    ARRAY_EACH (each, self->stale) {
        local_entity *shown = (*each)->shown;
        if (!shown || shown->identity == identity_at(*each))
            continue;
        if (shown->identity > 0)
            key_map_put(&homeless, (uint64_t)shown->identity, shown);
        else
            entity_destroy(&self->changes, shown, false);
        (*each)->shown = NULL;
    }
    ARRAY_EACH (each, self->stale) {
        slot *at = *each;
        int64_t identity = identity_at(at);
        if (!at->shown && identity > 0)
            at->shown = key_map_remove(&homeless, (uint64_t)identity);
        if (at->shown)
            entity_change(&self->changes, at->shown, at->id, state_at(at), false);
        else if (identity)
            at->shown = entity_create(&self->changes, identity, at->id, state_at(at), false);
        at->stale = false;
        free_if_unused(self, at);
    }
    self->stale.count = 0;
    local_entity *left;
    for (size_t cursor = 0; (left = key_map_next(&homeless, &cursor));)
        entity_destroy(&self->changes, left, false);
    key_map_finish(&homeless);
}

static void drop_row(replica *self, slot *at)
{
    key_map_remove(&self->by_key, at->base->key);
    shared_release(at->base);
    touch(self, at)->base = NULL;
}

static void take_rows(replica *self, const news *arrived, bool new_keys)
{
    slot *at;
    for (size_t cursor = 0; arrived->whole && (at = map_next(&self->slots, &cursor));) {
        if (at->base)
            drop_row(self, at);
        if (new_keys && at->shown)
            at->shown->identity = INT64_MIN;
    }
    row *each;
    for (size_t cursor = 0; (each = key_map_next(&arrived->rows, &cursor));) {
        at = key_map_get(&self->by_key, each->key);
        if (at)
            drop_row(self, at);
        else if (!*each->text && !arrived->whole && !key_map_get(&self->known, each->key))
            entity_destroy(&self->changes, entity_create(&self->changes, 0, each->id, (entity_state){0}, false), false);
    }
    for (size_t cursor = 0; (each = key_map_next(&arrived->rows, &cursor));) {
        if (!*each->text)
            continue;
        at = touch(self, slot_for(self, each->id));
        if (at->base)
            drop_row(self, at);
        at->base = shared_retain(each);
        key_map_put(&self->by_key, each->key, at);
        if (new_keys && at->shown)
            at->shown->identity = (int64_t)each->key;
    }
    key_map_finish(&self->known);
}

static void set_pose(replica *self, const link_pose *given)
{
    slot *at = key_map_get(&self->by_key, given->key);
    if (!at)
        return;
    bool streamed = !(given->flags & LINK_POSE_ENDED);
    link_pose *old = key_map_get(&self->poses, given->key);
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison): any other bytes are news */
    bool same = old ? streamed && memcmp(&old->transform, &given->transform, sizeof old->transform) == 0 : !streamed;
    if (!streamed)
        free(key_map_remove(&self->poses, given->key));
    else if (old)
        *old = *given;
    else
        key_map_put(&self->poses, given->key, memcpy(NEW(link_pose), given, sizeof *given));
    if (!same && at->shown && at->shown->identity == (int64_t)given->key)
        entity_flag(&self->changes, at->shown, SCRIM_TRANSFORMED, given->flags & LINK_POSE_YOURS);
}

static void free_poses(key_map *poses)
{
    link_pose *each;
    for (size_t cursor = 0; (each = key_map_next(poses, &cursor));)
        free(each);
    key_map_finish(poses);
}

/* Ends the streams of what is gone, or that a whole state does not have. */
static void end_poses(replica *self, const news *arrived, bool new_keys)
{
    const row *each;
    for (size_t cursor = 0; self->poses.count && (each = key_map_next(&arrived->rows, &cursor));)
        if (!*each->text)
            free(key_map_remove(&self->poses, each->key));
    if (!arrived->whole)
        return;
    key_map old = self->poses;
    self->poses = (key_map){0};
    ARRAY_EACH (pose, arrived->poses) {
        link_pose *kept = new_keys ? NULL : key_map_remove(&old, pose->key);
        if (kept)
            key_map_put(&self->poses, kept->key, kept);
    }
    const link_pose *ended;
    for (size_t cursor = 0; (ended = key_map_next(&old, &cursor));) {
        local_entity *moved = replica_find_key(self, ended->key);
        if (moved)
            entity_flag(&self->changes, moved, SCRIM_TRANSFORMED, false);
    }
    free_poses(&old);
}

/* A new table brings new defaults. */
static void take_schema(replica *self, json_t *schema)
{
    const char *name;
    json_t *table;
    json_object_foreach (self->schema ? json_object_get(schema, "components") : NULL, name, table) {
        if (link_json_same(table, json_object_get(json_object_get(self->schema, "components"), name)))
            continue;
        const slot *at;
        for (size_t cursor = 0; (at = map_next(&self->slots, &cursor));)
            if (at->shown && (!at->base || strstr(at->base->text, name)) &&
                json_object_get(state_values(&at->shown->state), name))
                entity_flag(&self->changes, at->shown, SCRIM_PROPERTY_UPDATED, false);
    }
    json_decref(self->schema);
    self->changes.schema = self->schema = json_incref(schema);
}

void replica_take(replica *self, const news *arrived, bool new_keys)
{
    if (arrived->schema)
        take_schema(self, arrived->schema);
    end_poses(self, arrived, new_keys);
    take_rows(self, arrived, new_keys);
    refresh(self);
    ARRAY_EACH (each, arrived->poses)
        set_pose(self, each);
}

void replica_finish(replica *self)
{
    changes_finish(&self->changes);
    slot *each;
    for (size_t cursor = 0; (each = map_next(&self->slots, &cursor));)
        free_slot(each);
    map_finish(&self->slots);
    key_map_finish(&self->by_key);
    free_poses(&self->poses);
    ARRAY_FREE(self->stale);
    json_decref(self->schema);
}
