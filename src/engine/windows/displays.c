#include "engine/displays.h"

#include "doc/json.h"
#include "ecs/names.h"
#include "show/entities.h"
#include "show/output.h"
#include "windows/display_watch.h"

static json_t *list_json(const display_list *displays)
{
    json_t *list = json_array();
    ARRAY_EACH (each, *displays)
        json_array_append_new(list, json_pack("{s:o, s:o, s:s, s:[iiii], s:b}", "connector",
                                              doc_json_message(each->connector), "monitor",
                                              doc_json_message(each->monitor), "serial", each->serial, "area", each->x,
                                              each->y, each->width, each->height, "main", each->main));
    return list;
}

static json_t *choices_json(const display_list *displays, const scrim_world *world)
{
    json_t *choices = json_object();
    entity_list outputs = {0};
    entities_with(world, "output", &outputs);
    ARRAY_EACH (each, outputs) {
        const output *given = GET(world, *each, output);
        if (given->kind != OUTPUT_DISPLAY)
            continue;
        scrim_status status;
        const display *found = display_choose(displays, given->display, &(display_memory){0}, &status);
        json_object_set_new(choices, ecs_name_of(world, *each),
                            json_pack("{s:o}", found ? "connector" : "problem",
                                      doc_json_message(found ? found->connector : status.message)));
    }
    ARRAY_FREE(outputs);
    return choices;
}

json_t *displays_report(windows *shown, const scrim_world *world)
{
    display_list displays = {0};
    const char *reason = "no display is plugged in";
    if (shown)
        windows_copy_displays(shown, &displays);
    else if (!displays_list_x11(&displays))
        reason = "Scrim is running headless, and reaches no desktop";
    json_t *report =
        json_pack("{s:o, s:o, s:b, s:s*}", "displays", list_json(&displays), "outputs", choices_json(&displays, world),
                  "headless", !shown, "reason", displays.count ? NULL : reason);
    ARRAY_FREE(displays);
    return report;
}
