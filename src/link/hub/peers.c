/* What a peer does on the document's thread. */
#include "hub/mirror.h"

#include <string.h>

#include "base/shared.h"

static void write_welcome(hub_peer *peer, const char *run)
{
    char *folder = realpath(doc_folder(peer->owner->doc), NULL);
    json_t *welcome = json_pack("{s:i, s:s, s:s, s:o}", "version", LINK_VERSION, "run", run, "author", peer->author,
                                "folder", doc_json_message(folder ? folder : ""));
    link_json_write(&peer->welcome, welcome);
    json_decref(welcome);
    free(folder);
}

hub_peer *hub_join(hub *self, const char *author, const char *run)
{
    int place = -1;
    for (int i = 0; i < HUB_MOST_PEERS; i++) {
        hub_peer *each = self->peers[i];
        place = each ? place : i;
        if (each && text_equal(each->author, author)) {
            each->replaced = true;
            hub_end(each);
        }
    }
    doc_drop_transient(self->doc, author);
    if (place < 0)
        return NULL;
    hub_peer *peer = NEW(hub_peer);
    *peer = (hub_peer){
        self, 1U << place, ++self->last_peer, shared_text(author), .needs_whole = true, .needs_schema = true};
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&peer->news, &steady);
    pthread_condattr_destroy(&steady);
    write_welcome(peer, run);
    pthread_mutex_lock(&self->lock);
    self->peers[place] = peer;
    pthread_mutex_unlock(&self->lock);
    return peer;
}

bool hub_leave(hub_peer *peer)
{
    hub *self = peer->owner;
    pthread_mutex_lock(&self->lock);
    self->peers[__builtin_ctz(peer->bit)] = NULL;
    mirror_forget_untold(peer);
    pthread_mutex_unlock(&self->lock);
    const bool gone = !peer->replaced;
    if (gone)
        doc_drop_transient(self->doc, peer->author);
    link_queue_finish(&peer->binary);
    pthread_cond_destroy(&peer->news);
    shared_release(peer->author);
    free(peer->welcome.data);
    free(peer->answers.data);
    free(peer);
    return gone;
}

const char *hub_author(const hub_peer *peer)
{
    return peer->author;
}

static bool check_one(const hub_peer *peer, const char *id, const json_t *expected, scrim_status *status)
{
    if (!json_is_integer(expected))
        return status_fail(status, "%s: what is expected must be a key, 0, or minus a ticket", id);
    json_int_t key = json_integer_value(expected);
    const entry *found = doc_tag(peer->owner->doc, id);
    if (!key)
        return !found || status_fail(status, "there is already an entity \"%s\"", id);
    if (found &&
        (key > 0 ? found->key == (uint64_t)key : found->maker == peer->number && found->ticket == -(uint64_t)key))
        return true;
    const char *now = key > 0 ? hub_id_of(peer->owner, (uint64_t)key) : NULL;
    if (now)
        return status_fail(status, "the entity \"%s\" has been renamed \"%s\"", id, now);
    return status_fail(status, "the entity \"%s\" %s", id,
                       key > 0 ? "has been deleted" : "was not created, or is gone");
}

bool hub_check(hub_peer *peer, json_t *expected, scrim_status *status)
{
    if (peer->replaced)
        return status_fail(status, "this peer has connected again");
    const char *id;
    json_t *key;
    json_object_foreach (expected, id, key)
        if (!check_one(peer, id, key, status))
            return false;
    return true;
}

json_t *hub_note_made(hub_peer *peer, json_t *expected, uint64_t ticket)
{
    json_t *made = json_object(), *key;
    const char *id;
    json_object_foreach (expected, id, key) {
        entry *found = json_integer_value(key) ? NULL : doc_tag(peer->owner->doc, id);
        if (!found)
            continue;
        found->maker = peer->number;
        found->ticket = ticket;
        json_object_set_new(made, id, json_integer((json_int_t)found->key));
    }
    return made;
}

void hub_stream(hub_peer *peer, scrim_component component, const unsigned char *poses, size_t count)
{
    if (peer->replaced)
        return;
    const doc_stream stream = {peer->author, component, sizeof(scrim_link_transform)};
    for (size_t i = 0; i < count; i++) {
        link_pose each;
        memcpy(&each, poses + i * sizeof each, sizeof each);
        const entry *moved = key_map_get(&peer->owner->entries, each.key);
        if (moved)
            doc_stream_put(peer->owner->doc, &stream, moved->tag, &each.transform);
    }
    doc_stream_flush(peer->owner->doc);
}
