/* Following the document. */
#include "hub/mirror.h"

#include <string.h>

#include "base/shared.h"
#include "doc/value.h"

/* A peer that is behind by this many more entities than exist is sent the whole show instead. */
enum { MOST_UNTOLD_DELETIONS = 10000 };

static void finish_version(void *block)
{
    version *self = block;
    shared_release(self->id);
    json_decref(self->set);
    json_decref(self->values);
}

static void retire(hub *self, const version *old)
{
    if (old && !shared_is_sole(old))
        ARRAY_PUSH(self->retired, old);
    else
        shared_release(old);
}

static void free_entry(hub *self, entry *freed)
{
    retire(self, freed->now);
    shared_release(freed->streamer);
    free(freed);
}

static void sweep(hub *self)
{
    ARRAY_EACH (each, self->told)
        free_entry(self, *each);
    self->told.count = 0;
    for (size_t i = self->retired.count; i-- > 0;) {
        if (!shared_is_sole(self->retired.items[i]))
            continue;
        shared_release(self->retired.items[i]);
        ARRAY_SWAP_REMOVE(self->retired, i);
    }
}

static void free_if_told(hub *self, entry *subject)
{
    if (subject->gone && !subject->untold[NEWS_STATE] && !subject->untold[NEWS_POSE])
        ARRAY_PUSH(self->told, subject);
}

void mirror_told(hub_peer *peer, entry *subject, news_kind kind)
{
    subject->untold[kind] &= ~peer->bit;
    free_if_told(peer->owner, subject);
}

void mirror_forget_untold(hub_peer *peer)
{
    for (news_kind kind = 0; kind < NEWS_KINDS; kind++) {
        ARRAY_EACH (each, peer->untold[kind])
            mirror_told(peer, *each, kind);
        ARRAY_FREE(peer->untold[kind]);
    }
}

static void mark(entry *subject, news_kind kind, hub_peer *const *listening)
{
    for (; *listening; listening++) {
        if (!(subject->untold[kind] & (*listening)->bit))
            ARRAY_PUSH((*listening)->untold[kind], subject);
        subject->untold[kind] |= (*listening)->bit;
    }
}

static void follow_state(hub *self, entry *subject, const doc_change *change, hub_peer *const *listening)
{
    const version *old = subject->now;
    if (old && old->id == change->id && old->set == change->set && old->values == change->values)
        return;
    version *fresh = shared_create(sizeof *fresh, finish_version);
    *fresh = (version){shared_retain(change->id), json_incref(change->set), json_incref(change->values)};
    subject->now = fresh;
    retire(self, old);
    mark(subject, NEWS_STATE, listening);
}

static void follow_pose(entry *subject, const doc_change *change, hub_peer *const *listening)
{
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison): it is only to save sending the same bytes */
    bool moved = change->streamed && memcmp(&subject->pose, change->streamed, sizeof subject->pose) != 0;
    if (!moved && subject->streamer == change->streamer)
        return;
    if (change->streamed)
        memcpy(&subject->pose, change->streamed, sizeof subject->pose);
    if (subject->streamer != change->streamer) {
        shared_release(subject->streamer);
        subject->streamer = shared_retain(change->streamer);
    }
    mark(subject, NEWS_POSE, listening);
}

static void follow(hub *self, const doc_change *change, hub_peer *const *listening)
{
    entry *subject = *change->tag;
    if (!subject) {
        *change->tag = subject = NEW(entry);
        subject->key = ++self->last_key;
        subject->tag = change->tag;
        key_map_put(&self->entries, subject->key, subject);
    }
    if (change->values)
        follow_state(self, subject, change, listening);
    if (change->values || change->only_streamed) {
        follow_pose(subject, change, listening);
        return;
    }
    *change->tag = NULL;
    subject->gone = true;
    key_map_remove(&self->entries, subject->key);
    mark(subject, NEWS_STATE, listening);
    free_if_told(self, subject);
}

/* A shared block, or null if the tables are as they were. */
static const char *new_schema(hub *self)
{
    if (self->schema && self->type_revision == ecs_type_revision(doc_world(self->doc)))
        return NULL;
    self->type_revision = ecs_type_revision(doc_world(self->doc));
    json_t *schema = value_schema(doc_world(self->doc));
    text_buffer text = {0};
    link_json_write(&text, schema);
    const char *block = shared_text(text.data);
    json_decref(schema);
    free(text.data);
    return block;
}

static void hear(void *context, const doc_change *changes, size_t count)
{
    hub *self = context;
    const char *schema = new_schema(self);
    hub_peer *listening[HUB_MOST_PEERS + 1] = {0}, **last = listening;
    pthread_mutex_lock(&self->lock);
    if (schema) {
        shared_release(self->schema);
        self->schema = schema;
    }
    for (size_t i = 0; i < HUB_MOST_PEERS; i++) {
        hub_peer *each = self->peers[i];
        if (each)
            each->needs_schema |= schema != NULL;
        if (each && !each->needs_whole && !each->ended)
            *last++ = each;
    }
    for (size_t i = 0; i < count; i++)
        follow(self, &changes[i], listening);
    for (hub_peer **each = listening; each < last; each++) {
        if ((*each)->untold[NEWS_STATE].count > self->entries.count + MOST_UNTOLD_DELETIONS) {
            mirror_forget_untold(*each);
            (*each)->needs_whole = true;
        }
        if (!(*each)->held)
            pthread_cond_broadcast(&(*each)->news);
    }
    sweep(self);
    pthread_mutex_unlock(&self->lock);
}

hub *hub_create(document *doc)
{
    hub *self = NEW(hub);
    self->doc = doc;
    pthread_mutex_init(&self->lock, NULL);
    doc_set_observer(doc, (doc_observer){hear, self});
    return self;
}

void hub_destroy(hub *self)
{
    doc_set_observer(self->doc, (doc_observer){0});
    entry *each;
    for (size_t cursor = 0; (each = key_map_next(&self->entries, &cursor));)
        free_entry(self, each);
    sweep(self);
    key_map_finish(&self->entries);
    ARRAY_FREE(self->told);
    ARRAY_FREE(self->retired);
    shared_release(self->schema);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

const char *hub_id_of(const hub *self, uint64_t key)
{
    const entry *found = key_map_get(&self->entries, key);
    return found ? found->now->id : NULL;
}

uint64_t hub_key_of(const hub *self, const char *id)
{
    const entry *found = doc_tag(self->doc, id);
    return found ? found->key : 0;
}
