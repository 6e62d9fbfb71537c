#include "offline.h"

#include "base/path.h"
#include "ecs/names.h"
#include "kept/bake_file.h"
#include "show/entities.h"
#include "show/physics/bake.h"

static bool read_bake(scrim_offline *self, scrim_entity entity, scrim_status *status)
{
    scrim_world *world = doc_world(self->doc);
    const char *file = GET(world, entity, bake)->file;
    char handle[24];
    snprintf(handle, sizeof handle, "%llx", (unsigned long long)entity.bits);
    if (GET(world, entity, bake_asset) &&
        text_equal(json_string_value(json_object_get(self->bake_files, handle)), file))
        return true;
    scrim_remove(world, entity, COMPONENT(bake_asset));
    if (!GET(world, entity, layer)->enabled)
        return true;
    char *path = path_join(doc_folder(self->doc), file);
    const bake_data *data = bake_file_read(path, status);
    free(path);
    if (!data)
        return status_prefix(status, "%s/bake/file", ecs_name_of(world, entity));
    ADD(world, entity, bake_asset)->data = data;
    json_object_set_new(self->bake_files, handle, json_string(file));
    return true;
}

bool offline_read_bakes(scrim_offline *self, scrim_status *status)
{
    entity_list bakes = {0};
    entities_with(doc_world(self->doc), "bake", &bakes);
    bool good = true;
    ARRAY_EACH (each, bakes)
        good = good && read_bake(self, *each, status);
    ARRAY_FREE(bakes);
    return good;
}
