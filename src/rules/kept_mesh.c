#include "rules/kept_mesh.h"

#include "ecs/names.h"
#include "show/stage.h"

void kept_mesh_steps(const document *doc, const char *id, const char *file, json_t *steps)
{
    patch_set(steps, id, "model", "file", json_string(file));
    /* These would have the file read as something else. They are set and not unset, as a template may have them. */
    const model *old = GET(doc_world(doc), ecs_name_find(doc_world(doc), id), model);
    if (old && *old->part)
        patch_set(steps, id, "model", "part", json_string(""));
    if (old && old->unit != UNIT_AUTO)
        patch_set(steps, id, "model", "unit", json_string("auto"));
    if (old && old->up != UP_AUTO)
        patch_set(steps, id, "model", "up", json_string("auto"));
}
