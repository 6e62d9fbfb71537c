#include "editor/routes.h"

static const api_route routes[] = {
    {"GET", "show", 1, editor_route_show},
};

void editor_dispatch(exchange *asked)
{
    json_array_remove(asked->path, 0);
    exchange_dispatch(asked, routes, COUNT_OF(routes));
}
