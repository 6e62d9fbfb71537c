#include "link/stock.h"

#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "link/key_map.h"
#include "show/stage.h"

typedef struct item {
    link_kind kind;
    uint64_t key;
    scrim_entity entity;
    image_feed *feed;
    const void *block; /* a picture or a mesh, or null. Holding it keeps its address from meaning another */
    int64_t serial;
    bool told_to_all; /* those who do not want it are told of it: it is an image's, or a pushed mesh */
    uint32_t wanters; /* a bit for each of the stock's peers */
} item;

typedef struct rack {
    key_map by_key, by_entity;
} rack;

static const struct {
    uint32_t component;
    link_kind kind;
} watched[] = {{COMPONENT_image_pushed, LINK_PIXELS},
               {COMPONENT_image_still, LINK_PIXELS},
               {COMPONENT_model, LINK_MESH},
               {COMPONENT_model_asset, LINK_MESH},
               {COMPONENT_model_pushed, LINK_MESH}};

struct stock {
    project *edited;
    const scrim_world *world;
    hub *mirror;
    scrim_watch *watches[COUNT_OF(watched)];

    monitor guard; /* taken before a feed's lock and the hub's */
    rack images, models;
    hub_peer *peers[HUB_MOST_PEERS];
    int64_t last_serial;
};

static rack *rack_of(stock *self, link_kind kind)
{
    return kind == LINK_MESH ? &self->models : &self->images;
}

static link_message failure_message(const item *about, const scrim_status *status)
{
    return blob_message(about->kind, about->key, &(blob){{.number = about->serial}, status->message}, NULL, NULL);
}

static link_message pixels_message(const item *about)
{
    const picture *pixels = about->block;
    scrim_status status;
    const size_t size = blob_pixel_bytes(pixels->width, pixels->height, SCRIM_RGBA8, &status);
    if (!size)
        return failure_message(about, &status);
    link_message sent = blob_message_bare(LINK_PIXELS, about->key,
                                          (blob_head){BLOB_PAYLOAD, .number = about->serial,
                                                      .counts = {(uint32_t)pixels->width, (uint32_t)pixels->height}});
    sent.data = pixels->planes[0];
    sent.size = size;
    sent.owner = shared_retain(pixels);
    return sent;
}

static link_message mesh_message(const item *about)
{
    const mesh *sealed = about->block;
    const scrim_mesh arrays = {sizeof arrays,
                               sealed->vertex_count,
                               sealed->triangle_count,
                               (float *)sealed->positions,
                               (float *)sealed->normals,
                               sealed->has_uvs ? (float *)sealed->uvs : NULL,
                               (uint32_t *)sealed->triangles};
    scrim_status status;
    blob content = {blob_mesh_head(&arrays)};
    content.head.number = about->serial;
    content.size = blob_mesh_bytes(&content.head, &status);
    if (!content.size)
        return failure_message(about, &status);
    unsigned char *payload;
    const link_message sent = blob_message(LINK_MESH, about->key, &content, NULL, &payload);
    blob_mesh_write(&arrays, payload);
    return sent;
}

static void send_flagged(hub_peer *peer, link_message sent, uint32_t flags)
{
    sent.head[offsetof(blob_head, flags)] |= (unsigned char)flags;
    shared_retain(sent.owner);
    hub_send(peer, sent);
}

/* `to` has a bit for each peer that is to be told. */
static void tell(const stock *self, const item *about, uint32_t to, const hub_peer *author)
{
    const link_message notice = blob_message_bare(about->kind, about->key, (blob_head){.number = about->serial});
    link_message whole = notice;
    if (about->block && (to & about->wanters))
        whole = about->kind == LINK_MESH ? mesh_message(about) : pixels_message(about);
    for (int i = 0; i < HUB_MOST_PEERS; i++) {
        const bool wants = about->wanters >> i & 1;
        if (self->peers[i] && (to >> i & 1))
            send_flagged(self->peers[i], wants ? whole : notice,
                         (wants ? BLOB_WANTED : 0) | (self->peers[i] == author ? BLOB_YOURS : 0));
    }
    shared_release(whole.owner);
}

/* Takes over the reference. */
static void replace_block(stock *self, item *about, const void *block, bool told_to_all, const hub_peer *author)
{
    const bool differs = block != about->block;
    const uint32_t to = told_to_all || about->told_to_all ? UINT32_MAX : about->wanters;
    shared_release(about->block);
    about->block = block;
    about->told_to_all = told_to_all;
    if (!differs)
        return;
    about->serial = block ? ++self->last_serial : 0;
    tell(self, about, to, author);
}

static void free_item(item *about)
{
    shared_release(about->block);
    shared_release(about->feed);
    free(about);
}

static void retire(stock *self, item *about)
{
    const link_message end = blob_message_bare(about->kind, about->key, (blob_head){BLOB_ENDED});
    for (int i = 0; i < HUB_MOST_PEERS; i++)
        if (self->peers[i])
            hub_send(self->peers[i], end);
    key_map_remove(&rack_of(self, about->kind)->by_key, about->key);
    key_map_remove(&rack_of(self, about->kind)->by_entity, about->entity.bits);
    free_item(about);
}

/* A model has an item only once its mesh is pushed or wanted. */
static item *find_item(stock *self, link_kind kind, scrim_entity entity, bool needed)
{
    rack *all = rack_of(self, kind);
    const bool exists = scrim_get(self->world, entity, kind == LINK_MESH ? COMPONENT(model) : COMPONENT(image_pushed));
    item *found = key_map_get(&all->by_entity, entity.bits);
    const uint64_t key = exists && (found || needed) ? hub_key_of(self->mirror, ecs_name_of(self->world, entity)) : 0;
    if (found && found->key == key)
        return found;
    if (found)
        retire(self, found);
    if (!key)
        return NULL;
    if ((found = key_map_get(&all->by_key, key)))
        retire(self, found);
    found = NEW(item);
    *found = (item){kind, key, entity};
    key_map_put(&all->by_key, key, found);
    key_map_put(&all->by_entity, entity.bits, found);
    return found;
}

static item *refresh_one(stock *self, link_kind kind, scrim_entity entity, bool wanted, const hub_peer *author)
{
    const bool told_to_all = kind == LINK_PIXELS || GET(self->world, entity, model_pushed);
    item *about = find_item(self, kind, entity, told_to_all || wanted);
    if (about && kind == LINK_MESH) {
        replace_block(self, about, shared_retain(stage_model_mesh(self->world, entity)), told_to_all, author);
    } else if (about) {
        shared_release(about->feed);
        about->feed = shared_retain(GET(self->world, entity, image_pushed)->feed);
        replace_block(self, about, image_newest(self->world, entity), told_to_all, author);
    }
    return about;
}

void stock_refresh(stock *self, const hub_peer *peer)
{
    monitor_lock(&self->guard);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        for (scrim_entity entity; scrim_watch_next(self->watches[i], &entity);)
            refresh_one(self, watched[i].kind, entity, false, peer);
    monitor_unlock(&self->guard);
}

static void follow_update(void *self)
{
    stock_refresh(self, NULL);
}

stock *stock_create(project *edited, hub *mirror)
{
    stock *self = NEW(stock);
    scrim_world *world = doc_world(project_document(edited));
    /* Serials start from the clock, so that a peer does not mistake them for those of an earlier server. */
    *self = (stock){edited, world, mirror, .last_serial = clock_now_ns() / 1000};
    monitor_init(&self->guard);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        self->watches[i] = scrim_watch_create(world, (scrim_component){watched[i].component});
    project_set_follower(edited, follow_update, self);
    stock_refresh(self, NULL);
    return self;
}

static void finish_rack(rack *all)
{
    item *each;
    for (size_t cursor = 0; (each = key_map_next(&all->by_key, &cursor));)
        free_item(each);
    key_map_finish(&all->by_key);
    key_map_finish(&all->by_entity);
}

void stock_destroy(stock *self)
{
    project_set_follower(self->edited, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        scrim_watch_destroy(self->watches[i]);
    finish_rack(&self->images);
    finish_rack(&self->models);
    monitor_finish(&self->guard);
    free(self);
}

/* The hub has let the peer in, so it has a place, or for null there is a free one. */
static int place_of(const stock *self, const hub_peer *peer)
{
    int place = 0;
    while (self->peers[place] != peer)
        place++;
    return place;
}

static void seat(stock *self, const hub_peer *old, hub_peer *peer)
{
    monitor_lock(&self->guard);
    const int place = place_of(self, old);
    self->peers[place] = peer;
    for (link_kind kind = LINK_PIXELS; kind <= LINK_MESH; kind++) {
        item *each;
        for (size_t cursor = 0; (each = key_map_next(&rack_of(self, kind)->by_key, &cursor));) {
            each->wanters &= ~(1U << place);
            if (peer && each->told_to_all && each->block)
                tell(self, each, 1U << place, NULL);
        }
    }
    monitor_unlock(&self->guard);
}

void stock_join(stock *self, hub_peer *peer)
{
    seat(self, NULL, peer);
}

void stock_leave(stock *self, hub_peer *peer)
{
    seat(self, peer, NULL);
}

void stock_want(stock *self, hub_peer *peer, link_kind kind, uint64_t key)
{
    const char *id = hub_id_of(self->mirror, key);
    monitor_lock(&self->guard);
    const uint32_t bit = 1U << place_of(self, peer);
    item *about = id ? refresh_one(self, kind, ecs_name_find(self->world, id), true, NULL) : NULL;
    if (about && !(about->wanters & bit)) {
        about->wanters |= bit;
        tell(self, about, bit, NULL);
    }
    monitor_unlock(&self->guard);
}

image_feed *stock_feed(stock *self, uint64_t key)
{
    monitor_lock(&self->guard);
    const item *about = key_map_get(&self->images.by_key, key);
    image_feed *feed = about ? shared_retain(about->feed) : NULL;
    monitor_unlock(&self->guard);
    return feed;
}

void stock_push(stock *self, uint64_t key, const picture *pixels, const hub_peer *peer)
{
    monitor_lock(&self->guard);
    item *about = key_map_get(&self->images.by_key, key);
    if (about) {
        image_feed_push(about->feed, pixels);
        replace_block(self, about, shared_retain(pixels), true, peer);
    }
    monitor_unlock(&self->guard);
}
