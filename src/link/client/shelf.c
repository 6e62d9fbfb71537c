#include "client/shelf.h"

#include "base/shared.h"

shelf *shelf_of(const scrim_link *link)
{
    return link->extension.context;
}

static key_map *map_of(const scrim_link *link, int32_t kind)
{
    return kind == LINK_MESH ? &shelf_of(link)->meshes : &shelf_of(link)->pixels;
}

void shelved_finish(shelved *self)
{
    shared_release(self->owner);
    free(self->id);
    free(self->failure);
}

static void shelved_free(shelved *self)
{
    if (self)
        shelved_finish(self);
    free(self);
}

uint64_t shelf_address(const local_entity *subject, blob *message)
{
    message->text = subject->id;
    message->head.number = subject->identity;
    /* One request can create many entities, so its ticket does not tell their streams apart. */
    return subject->identity > 0 ? (uint64_t)subject->identity : text_hash(subject->id) | UINT64_C(1) << 63;
}

static bool ask_for(scrim_link *link, link_kind kind, const local_entity *subject, scrim_status *status)
{
    blob asked = {0};
    const uint64_t about = shelf_address(subject, &asked);
    const link_kind wish = kind == LINK_MESH ? LINK_WANT_MESH : LINK_WANT_PIXELS;
    return connection_send(link->line, link->state.visit, blob_message(wish, about, &asked, NULL, NULL), status);
}

static bool is_pending(scrim_status *status, const char *id, const char *why)
{
    status_set(status, "%s: %s", id, why);
    if (status)
        status->code = SCRIM_PENDING;
    return false;
}

static void note_id(shelved *self, const char *id)
{
    if (!text_equal(self->id, id))
        link_hand_out(&self->id, text_copy(id));
}

const shelved *shelf_get(scrim_link *link, link_kind kind, const char *id, scrim_status *status)
{
    const local_entity *subject = link_entity(link, id, status);
    const char *name = kind == LINK_MESH ? "model" : "image";
    json_t *component = subject ? reading_component(link, subject, name) : NULL;
    const bool has_it = component != NULL;
    json_decref(component);
    if (subject && !has_it)
        status_set(status, "%s/%s: the entity has no such component", id, name);
    if (!has_it)
        return NULL;
    shelved *found = key_map_get(map_of(link, kind), (uint64_t)subject->identity);
    if (found && (found->head.flags & BLOB_WANTED)) {
        note_id(found, id);
        return found;
    }
    if (ask_for(link, kind, subject, status))
        is_pending(status, id, "the server has been asked, and has not answered yet");
    return NULL;
}

bool shelved_lend(const shelved *self, const void **lent, scrim_status *status)
{
    if (self->failure)
        return status_fail(status, "%s", self->failure);
    if (!self->payload)
        return is_pending(status, self->id, "it has nothing to show yet");
    shared_release(*lent);
    *lent = shared_retain(self->owner);
    return true;
}

static void shelve(shelf *self, shelved *place, const link_message *message, const blob *arrived)
{
    shared_release(place->owner);
    place->owner = shared_retain(message->owner);
    place->head = arrived->head;
    place->payload = arrived->head.flags & BLOB_PAYLOAD ? arrived->payload : NULL;
    place->serial = ++self->last_serial;
    link_hand_out(&place->failure, *arrived->text ? text_copy(arrived->text) : NULL);
}

static void take_entity(scrim_link *link, const link_message *message, const blob *arrived)
{
    key_map *all = map_of(link, message->kind);
    local_entity *subject = replica_find_key(&link->copy, message->subject);
    shelved *place = key_map_get(all, message->subject);
    const uint32_t flags = arrived->head.flags;
    if (flags & BLOB_ENDED) {
        key_map_remove(all, message->subject);
        shelved_free(place);
        return;
    }
    if (!place)
        key_map_put(all, message->subject, place = NEW(shelved));
    place->key = message->subject;
    if (subject)
        note_id(place, subject->id);
    /* After a reconnection the server tells of all that there is, before it hears again what is wanted. */
    if ((place->head.flags & BLOB_WANTED) && !(flags & BLOB_WANTED))
        return;
    const bool differs = place->head.number != arrived->head.number || !place->payload != !(flags & BLOB_PAYLOAD);
    const uint64_t serial = place->serial;
    shelve(shelf_of(link), place, message, arrived);
    if (!differs)
        place->serial = serial;
    else if (subject)
        entity_flag(&link->copy.changes, subject, SCRIM_PIXELS_UPDATED, flags & BLOB_YOURS);
}

static bool is_whole(int32_t kind, const blob *arrived)
{
    const blob_head *head = &arrived->head;
    const size_t bytes = kind == LINK_MESH ? blob_mesh_bytes(head, NULL)
                                           : blob_pixel_bytes(head->counts[0], head->counts[1], head->format, NULL);
    return !(head->flags & BLOB_PAYLOAD) || (bytes && bytes == arrived->size);
}

static void take(scrim_link *link, const link_message *message)
{
    blob arrived;
    if (!message->subject || !blob_parse(message, &arrived, NULL) || !is_whole(message->kind, &arrived))
        return;
    if (message->kind == LINK_PIXELS || message->kind == LINK_MESH)
        take_entity(link, message, &arrived);
    ARRAY_EACH (each, shelf_of(link)->viewports)
        if (message->kind == LINK_VIEWPORT && each->number == message->subject)
            shelve(shelf_of(link), &each->frame, message, &arrived);
}

/* Under another server, an entity is known only by its id. */
static void want_again(scrim_link *link, link_kind kind, bool same_keys)
{
    key_map *all = map_of(link, kind), old = *all;
    *all = (key_map){0};
    shelved *each;
    for (size_t cursor = 0; (each = key_map_next(&old, &cursor));) {
        const local_entity *subject =
            same_keys ? replica_find_key(&link->copy, each->key) : replica_find(&link->copy, each->id);
        if (!subject || subject->identity < 0) {
            shelved_free(each);
            continue;
        }
        each->key = (uint64_t)subject->identity;
        shelved_free(key_map_put(all, each->key, each));
        if (each->head.flags & BLOB_WANTED)
            ask_for(link, kind, subject, NULL);
    }
    key_map_finish(&old);
}

static void joined(scrim_link *link)
{
    shelf *self = shelf_of(link);
    json_t *run = json_object_get(link->welcome, "run");
    want_again(link, LINK_PIXELS, json_equal(self->run, run));
    want_again(link, LINK_MESH, json_equal(self->run, run));
    json_decref(self->run);
    self->run = json_incref(run);
    ARRAY_EACH (each, self->viewports)
        viewport_send(link, each);
}

static void finish_map(key_map *all)
{
    shelved *each;
    for (size_t cursor = 0; (each = key_map_next(all, &cursor));)
        shelved_free(each);
    key_map_finish(all);
}

static void finish(scrim_link *link)
{
    shelf *self = shelf_of(link);
    finish_map(&self->pixels);
    finish_map(&self->meshes);
    ARRAY_EACH (each, self->viewports)
        shelved_finish(&each->frame);
    ARRAY_FREE(self->viewports);
    json_decref(self->run);
    blob_pool_finish(&self->outgoing);
    shared_release(self->lent_pixels);
    shared_release(self->lent_mesh);
    shared_release(self->lent_frame);
    free(self);
}

link_extension shelf_extension(void)
{
    return (link_extension){take, joined, finish, NEW(shelf)};
}
