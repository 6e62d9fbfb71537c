#include "editor/routes.h"

#include "editor/physics/routes.h"

static const api_route routes[] = {
    /* Outputs and Routing */
    {"GET", "mapping", 1, editor_route_mapping},
    {"GET", "displays", 1, editor_route_displays},
    {"GET", "feedmap", 1, editor_route_feedmap},
    {"POST", "surface", 1, editor_route_surface},

    /* Media */
    {"GET", "files", 1, editor_route_files},
    {"GET", "named-files", 1, editor_route_named_files},
    {"GET", "facts", 1, editor_route_facts},
    {"GET", "thumbnail", 1, editor_route_thumbnail},
    {"GET", "peaks", 1, editor_route_peaks},
    {"GET", "upload-plan", 1, editor_route_upload_plan},
    {"POST", "upload", 1, editor_route_upload},

    /* Control and Show mode */
    {"GET", "messages", 1, editor_route_messages},
    {"GET", "ports", 1, editor_route_ports},
    {"GET", "activity", 1, editor_route_activity},
    {"GET", "running", 1, editor_route_running},
    {"GET", "warnings", 1, editor_route_warnings},
    {"GET", "problems", 1, editor_route_problems},

    {"GET", "effect-inputs", 1, editor_route_effect_inputs},
    {"GET", "fonts", 1, editor_route_fonts},
    {"GET", "templates", 1, editor_route_templates},
    {"POST", "live", 1, editor_route_live_fields},
    {"GET", "show", 1, editor_route_show},
    {"POST", "stage", 2, editor_route_stage},
    {"GET", "spans", 1, editor_route_spans},
};

void editor_dispatch(exchange *asked)
{
    json_array_remove(asked->path, 0);
    if (text_equal(exchange_part(asked, 0), "physics"))
        physics_dispatch(asked);
    else
        exchange_dispatch(asked, routes, COUNT_OF(routes));
}
