#include "edit/pushing.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "pushed_follower.h"
#include "rules/kept_mesh.h"
#include "show/entities.h"
#include "show/stage.h"

static void assign(scrim_world *world, scrim_entity entity, scrim_component component, const void *value)
{
    ecs_type_assign(ecs_type_of(world, component), scrim_add(world, entity, component), value);
}

static uint64_t hash_of_model(const model *given)
{
    char *text = text_format("%d %a %a %a %d %d %s//%s", (int)given->shape, given->size[0], given->size[1],
                             given->size[2], (int)given->unit, (int)given->up, given->file, given->part);
    const uint64_t hash = text_hash(text);
    free(text);
    return hash;
}

static void follow_image(scrim_world *world, scrim_entity entity)
{
    const host_image *given = GET(world, entity, host_image);
    const image_pushed *known = GET(world, entity, image_pushed);
    if (!given) {
        scrim_remove(world, entity, COMPONENT(image_pushed));
    } else if (!known || known->over != text_hash(given->file)) {
        const image_pushed empty = {image_feed_create(), text_hash(given->file)};
        assign(world, entity, COMPONENT(image_pushed), &empty);
        shared_release(empty.feed);
    }
}

static void follow_model(scrim_world *world, scrim_entity entity)
{
    const model *given = GET(world, entity, model);
    const model_pushed *known = GET(world, entity, model_pushed);
    if (known && (!given || known->over != hash_of_model(given)))
        scrim_remove(world, entity, COMPONENT(model_pushed));
}

pushed_follower pushed_follower_start(scrim_world *world)
{
    return (pushed_follower){world, scrim_watch_create(world, COMPONENT(host_image)),
                             scrim_watch_create(world, COMPONENT(model))};
}

void pushed_follower_finish(pushed_follower *self)
{
    scrim_watch_destroy(self->images);
    scrim_watch_destroy(self->models);
}

void pushed_follower_update(pushed_follower *self)
{
    for (scrim_entity entity; scrim_watch_next(self->images, &entity);)
        follow_image(self->world, entity);
    for (scrim_entity entity; scrim_watch_next(self->models, &entity);)
        follow_model(self->world, entity);
}

static scrim_world *world_of(const project *edited)
{
    return doc_world(project_document(edited));
}

bool pushing_stream_mesh(project *edited, const char *id, const mesh *shape, const char *author, scrim_status *status)
{
    scrim_world *world = world_of(edited);
    const scrim_entity entity = ecs_name_find(world, id);
    const model *given = GET(world, entity, model);
    if (!given)
        return status_fail(status, "%s: there is no entity of that id with a `model`", id);
    const model_pushed pushed = {shape, shared_text(author), hash_of_model(given)};
    assign(world, entity, COMPONENT(model_pushed), &pushed);
    shared_release(pushed.author);
    return true;
}

void pushing_drop(project *edited, const char *author)
{
    scrim_world *world = world_of(edited);
    entity_list models = {0};
    entities_with(world, model_pushed_desc.name, &models);
    ARRAY_EACH (each, models)
        if (text_equal(GET(world, *each, model_pushed)->author, author))
            scrim_remove(world, *each, COMPONENT(model_pushed));
    ARRAY_FREE(models);
}

/* Takes over `how.steps`. */
static bool apply(project *edited, const char *id, patch how, scrim_status *status)
{
    document *doc = project_document(edited);
    const bool good = json_object_get(doc_entities(doc), id)
                          ? doc_apply(doc, &how, NULL, status)
                          : status_fail(status, "%s: there is no lasting entity of that id", id);
    json_decref(how.steps);
    return good;
}

bool pushing_keep_mesh(project *edited, const char *id, const mesh *shape, const char *file, patch how,
                       scrim_status *status)
{
    how.steps = json_array();
    kept_mesh_steps(project_document(edited), id, file, how.steps);
    return apply(edited, id, how, status) && pushing_stream_mesh(edited, id, shape, "", status);
}

bool pushing_keep_pixels(project *edited, const char *id, const picture *pixels, const char *file, patch how,
                         scrim_status *status)
{
    how.steps = json_array();
    patch_set(how.steps, id, "image", "file", json_string(file));
    if (!apply(edited, id, how, status))
        return false;
    scrim_world *world = world_of(edited);
    const scrim_entity entity = ecs_name_find(world, id);
    follow_image(world, entity);
    image_feed_push(GET(world, entity, image_pushed)->feed, pixels);
    return true;
}
