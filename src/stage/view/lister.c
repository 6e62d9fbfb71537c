#include "view/listing.h"

#include <cglm/box.h>
#include <cglm/mat4.h>

#include "base/shared.h"
#include "ecs/world.h"
#include "show/steering.h"

view_lister *view_lister_create(void)
{
    view_lister *self = NEW(view_lister);
    self->box = mesh_of_shape(SHAPE_BOX, GLM_VEC3_ONE);
    self->drum = mesh_of_shape(SHAPE_CYLINDER, GLM_VEC3_ONE);
    return self;
}

void view_lister_destroy(view_lister *self)
{
    if (!self)
        return;
    view_list_finish(&self->list);
    shared_release(self->box);
    shared_release(self->drum);
    ARRAY_FREE(self->loose);
    ARRAY_FREE(self->screens);
    ARRAY_FREE(self->selected);
    ARRAY_FREE(self->found);
    ARRAY_FREE(self->lights);
    rigging_finish(&self->rig);
    free(self);
}

static int compare_handles(const void *a, const void *b)
{
    return COMPARE(((const scrim_entity *)a)->bits, ((const scrim_entity *)b)->bits);
}

bool listing_is_selected(const view_lister *self, scrim_entity entity)
{
    const scrim_world *world = self->now.world;
    for (; self->selected.count && stage_has(world, entity); entity = GET(world, entity, transform)->parent)
        if (bsearch(&entity, self->selected.items, self->selected.count, sizeof entity, compare_handles))
            return true;
    return false;
}

const float *listing_ink(const view_lister *self, scrim_entity entity, const float usual[4])
{
    static const float selected_ink[4] = {1, 0.6F, 0.1F, 1};
    return listing_is_selected(self, entity) ? selected_ink : usual;
}

static void note_selection(view_lister *self)
{
    const selection *chosen = GET(self->now.world, self->camera, selection);
    self->selected.count = 0;
    for (size_t i = 0; chosen && i < chosen->entities.count; i++)
        ARRAY_PUSH(self->selected, ((const scrim_entity *)chosen->entities.items)[i]);
    ARRAY_SORT(self->selected, compare_handles);
}

static void begin_list(view_lister *self)
{
    static const view_heat heats[] = {[PREVIEW_DENSITY] = HEAT_DENSITY, [PREVIEW_OVERLAP] = HEAT_OVERLAP};
    if (!STAGE_READ(self->now, self->camera, preview, &self->switches))
        self->switches = *(const preview *)ecs_type_of(self->now.world, COMPONENT(preview))->defaults;
    view_list *list = &self->list;
    view_list_clear(list);
    for (int axis = 0; axis < 2; axis++) {
        list->size[axis] = self->view.size[axis];
        list->reach[axis] = self->view.reach[axis];
    }
    glm_mat4_copy(self->view.to_stage, list->to_stage);
    glm_mat4_copy(self->view.to_clip, list->to_clip);
    list->grid = self->switches.grid;
    list->beams = self->switches.beams;
    list->frames = self->switches.markers;
    list->heat = heats[self->switches.heat];
    list->ambient = self->switches.ambient;
}

/* Well past the stage, from wherever it is seen. */
static float floor_radius(view_lister *self)
{
    float *eye = self->view.to_stage[3];
    vec3 middle;
    glm_aabb_center(self->bounds, middle);
    return fmaxf(40, 3 * (fabsf(eye[1]) + glm_vec3_distance(eye, middle)));
}

const view_list *view_lister_list(view_lister *self, stage_state now, const stage_pictures *pictures,
                                  scrim_entity camera_entity, const int size[2])
{
    if (!camera_view_of(now, camera_entity, false, size, &self->view))
        return NULL;
    self->now = now;
    self->pictures = pictures;
    self->camera = camera_entity;
    begin_list(self);
    note_selection(self);
    rigging_see(&self->rig, now);
    list_screens_and_props(self);
    self->list.floor_radius = floor_radius(self);
    list_lamps(self);
    if (self->switches.markers)
        list_markers(self);
    list_rigging(self);
    listing_make_batches(self);
    list_handles(self);
    list_legends(self);
    return &self->list;
}
