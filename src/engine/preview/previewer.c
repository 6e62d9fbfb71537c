#include "preview/previewer.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "render/view_renderer.h"
#include "show/camera.h"
#include "stage/view_lister.h"

struct previewer {
    bool live;
    logger log;
    view_lister *lister;
    view_renderer *back_end;
};

void stage_shot_clear(stage_shot *self)
{
    ARRAY_EACH (each, self->pictures.list)
        shared_release(each->shown);
    self->pictures.list.count = 0;
    plan_excerpt_clear(&self->undrawn);
    stage_moment_drop_live(&self->moment);
    shared_release(self->snapshot);
    self->snapshot = NULL;
}

void stage_shot_finish(stage_shot *self)
{
    stage_shot_clear(self);
    stage_moment_finish(&self->moment);
    stage_pictures_finish(&self->pictures);
    plan_excerpt_finish(&self->undrawn);
}

previewer *previewer_create(bool live, logger log)
{
    previewer *self = NEW(previewer);
    *self = (previewer){live, log};
    return self;
}

void previewer_destroy(previewer *self)
{
    if (!self)
        return;
    view_renderer_destroy(self->back_end);
    view_lister_destroy(self->lister);
    free(self);
}

static bool can_draw(const scrim_world *world, scrim_entity entity, const int size[2], scrim_status *status)
{
    const camera *given = GET(world, entity, camera);
    if (!given)
        return status_fail(status, "the camera has just been deleted");
    const int *used = size ? size : given->resolution;
    return (MIN(used[0], used[1]) >= 1 && MAX(used[0], used[1]) <= VIEW_MOST_SIDE) ||
           status_fail(status, "%s%s: a 3D view has 1 to %d pixels each way, not %d by %d", ecs_name_of(world, entity),
                       size ? "" : "/camera/resolution", VIEW_MOST_SIDE, used[0], used[1]);
}

const view_list *previewer_list(previewer *self, const stage_shot *shot, scrim_entity camera_entity, const int size[2],
                                scrim_status *status)
{
    if (!can_draw(shot->snapshot, camera_entity, size, status))
        return NULL;
    if (!self->lister) {
        self->back_end = view_renderer_create(self->live, self->log);
        self->lister = view_lister_create();
    }
    const stage_state then = {shot->snapshot, &shot->moment};
    return view_lister_list(self->lister, then, &shot->pictures, camera_entity, size);
}

const picture *previewer_draw_list(previewer *self, const view_list *list, scrim_status *status)
{
    return view_renderer_draw(self->back_end, list, status);
}

const picture *previewer_draw(previewer *self, const stage_shot *shot, scrim_entity camera_entity, const int size[2],
                              scrim_status *status)
{
    const view_list *list = previewer_list(self, shot, camera_entity, size, status);
    return list ? previewer_draw_list(self, list, status) : NULL;
}
