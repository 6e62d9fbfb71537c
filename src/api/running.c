/* Commanding, ticking and drawing a show. */
#include <string.h>

#include "base/shared.h"
#include "doc/value.h"
#include "edit/overrides.h"
#include "session.h"
#include "show/commands.h"
#include "show/compose.h"
#include "show/generators.h"

/* Names are looked up in the edited world, which the next tick will have. */

static bool queue(scrim_show *self, ecs_lookup result, const show_input *input)
{
    if (result == ECS_FOUND)
        ARRAY_PUSH(self->inputs, *input);
    return result == ECS_FOUND;
}

bool scrim_show_command(scrim_show *show, const char *name, const char *argument, const char *timeline_id,
                        scrim_status *status)
{
    show_input input;
    return session_is_usable(show, status) &&
           queue(show,
                 command_input(session_settled_world(show), name ? name : "", argument, timeline_id, &input, status),
                 &input);
}

bool scrim_show_override(scrim_show *show, const char *address, const char *json, scrim_status *status)
{
    show_input input;
    return session_is_usable(show, status) &&
           queue(show, override_input(session_settled_world(show), address, json, &input, status), &input);
}

bool scrim_show_input(scrim_show *show, const char *id, const char *control, double value, scrim_status *status)
{
    if (!session_is_usable(show, status))
        return false;
    if (!id || !control)
        return status_fail(status, "input needs the id of a layer and the name of a control");
    show_input input;
    return queue(show, generator_input(session_settled_world(show), id, control, value, &input, status), &input);
}

bool scrim_show_tick(scrim_show *show, scrim_status *status)
{
    if (!session_is_usable(show, status))
        return false;
    show_run *run = presenter_run(show->shown);
    if (show->unpublished) {
        session_settled_world(show);
        const scrim_world *snapshot = project_snapshot(show->edited);
        shared_release(show_run_rebase(run, snapshot));
        shared_release(snapshot);
        show->unpublished = false;
    }
    show->busy = true;
    show_run_tick(run, show->inputs.items, show->inputs.count);
    show->busy = false;
    ARRAY_EACH (input, show->inputs)
        show_input_finish(input);
    show->inputs.count = 0;
    return true;
}

static bool find_view(const scrim_show *self, const char *id, scrim_entity *view, int size[2], scrim_status *status)
{
    if (!session_is_usable(self, status))
        return false;
    const scrim_world *run = show_run_world(presenter_run(self->shown));
    return view_choose(run, id, "`view`", view, status) && view_size(run, *view, size);
}

bool scrim_show_view_size(scrim_show *show, const char *view, int32_t size[2], scrim_status *status)
{
    if (!size)
        return status_fail(status, "there is nowhere to put the size");
    return find_view(show, view, &(scrim_entity){0}, size, status);
}

bool scrim_show_render(scrim_show *show, const char *view, void *pixels, size_t bytes, scrim_status *status)
{
    view_picture drawn = {0};
    int size[2];
    if (!find_view(show, view, &drawn.view, size, status))
        return false;
    size_t needed = picture_packed_size(PICTURE_RGBA8, size[0], size[1]);
    if (!pixels || bytes < needed)
        return status_fail(status, "a view of %d by %d needs %zu bytes, not %zu", size[0], size[1], needed,
                           pixels ? bytes : 0);
    show->busy = true;
    bool good = presenter_draw(show->shown, &drawn, 1, INT64_MAX, status) == DRAW_EXACT;
    show->busy = false;
    if (good)
        memcpy(pixels, drawn.shown->planes[0], needed);
    return good;
}
