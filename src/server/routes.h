/* What each request does. */
#pragma once

#include "exchange.h"

/* edit_routes.c: these go to the edit thread. */
void route_get_entities(exchange *asked);
void route_patch_entities(exchange *asked);
void route_edit(exchange *asked);
void route_undo(exchange *asked);
void route_redo(exchange *asked);
void route_save(exchange *asked);
void route_drop_transient(exchange *asked);

/* show_routes.c: these never wait for it. */
void route_command(exchange *asked);
void route_input(exchange *asked);
void route_status(exchange *asked);
void route_view(exchange *asked);
void route_schema(exchange *asked);
/* What GET /api/status says of a timeline, or null. */
json_t *status_of(engine *running, const server_desc *desc, scrim_entity line, scrim_status *failure);

/* stage_routes.c: nor does this. */
void route_pick(exchange *asked);
