#include <string.h>

#include "base/path.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "kept/file.h"
#include "offline.h"
#include "rules/kept_mesh.h"
#include "show/entities.h"
#include "show/stage.h"

static mesh *copy_mesh(const scrim_offline_mesh *given)
{
    mesh *made = mesh_create(given->vertex_count, given->triangle_count);
    memcpy(made->positions, given->positions, made->vertex_count * sizeof *made->positions);
    memcpy(made->triangles, given->triangles, made->triangle_count * sizeof *made->triangles);
    if (given->normals)
        memcpy(made->normals, given->normals, made->vertex_count * sizeof *made->normals);
    made->has_uvs = given->uvs != NULL;
    if (given->uvs)
        memcpy(made->uvs, given->uvs, made->vertex_count * sizeof *made->uvs);
    return made;
}

static bool can_keep(const scrim_offline *self, const scrim_offline_mesh *given, scrim_status *status)
{
    if (!self->file)
        return status_fail(status, "the show was opened read-only, so no mesh can be written beside it");
    return (given->vertex_count && given->vertex_count <= MESH_MOST_VERTICES && given->triangle_count &&
            given->triangle_count <= MESH_MOST_TRIANGLES) ||
           status_fail(status, "a mesh has from 1 to %d triangles, and from 1 to %d vertices", MESH_MOST_TRIANGLES,
                       MESH_MOST_VERTICES);
}

bool scrim_offline_set_mesh(scrim_offline *self, const char *id, const scrim_offline_mesh *given, const char *group,
                            bool transient, scrim_status *status)
{
    if (!can_keep(self, given, status))
        return false;
    mesh *made = copy_mesh(given);
    char *file = mesh_seal(made, status) ? kept_file_of_mesh(doc_folder(self->doc), made, status) : NULL;
    shared_release(made);
    if (!file)
        return status_prefix(status, "%s/model", id);
    const patch edit = {.steps = json_array(), .group = group, .transient = transient};
    kept_mesh_steps(self->doc, id, file, edit.steps);
    const bool good = doc_apply(self->doc, &edit, NULL, status);
    json_decref(edit.steps);
    free(file);
    return good;
}

static const mesh *mesh_of_model(const document *doc, const model *given, scrim_status *status)
{
    if (given->shaped)
        return shared_retain(given->shaped);
    if (*given->part || given->unit > UNIT_M || given->up > UP_Y) {
        status_set(status, "only a running show reads a model with a part, a unit or an up axis");
        return NULL;
    }
    char *path = path_join(doc_folder(doc), given->file);
    const mesh *read = kept_file_read_mesh(path, status);
    free(path);
    return read;
}

static void give_mesh(const document *doc, scrim_entity entity)
{
    const model *given = GET(doc_world(doc), entity, model);
    mesh *read = given->shaped ? NULL : (mesh *)mesh_of_model(doc, given, NULL);
    if (read && mesh_seal(read, NULL))
        ADD(doc_world(doc), entity, model_asset)->mesh = read;
    else
        shared_release(read);
}

void offline_read_kept_meshes(scrim_offline *self)
{
    entity_list models = {0};
    entities_with(doc_world(self->doc), "model", &models);
    ARRAY_EACH (each, models) {
        scrim_remove(doc_world(self->doc), *each, COMPONENT(model_asset));
        give_mesh(self->doc, *each);
    }
    ARRAY_FREE(models);
}

bool scrim_offline_get_mesh(scrim_offline *self, const char *id, scrim_offline_mesh *found, scrim_status *status)
{
    const scrim_world *world = doc_world(self->doc);
    scrim_entity entity = ecs_name_find(world, id);
    const model *given = GET(world, entity, model);
    if (!given)
        return status_fail(status, entity.bits ? "\"%s\" is not a model" : "there is no entity \"%s\"", id);
    shared_release(self->lent);
    const mesh *lent = self->lent = mesh_of_model(self->doc, given, status);
    if (!lent)
        return status_prefix(status, "%s/model/file", id);
    *found = (scrim_offline_mesh){.vertex_count = lent->vertex_count,
                                  .triangle_count = lent->triangle_count,
                                  .positions = (const float *)lent->positions,
                                  .normals = (const float *)lent->normals,
                                  .uvs = lent->has_uvs ? (const float *)lent->uvs : NULL,
                                  .triangles = (const uint32_t *)lent->triangles};
    return true;
}
