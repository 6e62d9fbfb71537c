#include "editor/routes.h"

static const api_route routes[] = {
    {"GET", "effect-inputs", 1, editor_route_effect_inputs},
    {"GET", "fonts", 1, editor_route_fonts},
    {"GET", "templates", 1, editor_route_templates},
    {"POST", "live", 1, editor_route_live_fields},
    {"GET", "show", 1, editor_route_show},
    {"POST", "stage", 2, editor_route_stage},
};

void editor_dispatch(exchange *asked)
{
    json_array_remove(asked->path, 0);
    exchange_dispatch(asked, routes, COUNT_OF(routes));
}
