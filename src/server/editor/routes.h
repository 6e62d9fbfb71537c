/* What only the editor asks for. These routes, under /api/editor/, are no part of the public API: the page always comes
 * from the same program, so they may change with it. */
#pragma once

#include "exchange.h"

void editor_send_page(exchange *asked);
/* Takes "editor" off the path, so that a route's own name is its part 0. */
void editor_dispatch(exchange *asked);

void editor_route_effect_inputs(exchange *asked);
void editor_route_fonts(exchange *asked);
void editor_route_templates(exchange *asked);
void editor_route_live_fields(exchange *asked);
void editor_route_show(exchange *asked);
void editor_route_spans(exchange *asked);
void editor_route_stage(exchange *asked);

/* mapping.c and surface.c */
void editor_route_mapping(exchange *asked);
void editor_route_displays(exchange *asked);
void editor_route_feedmap(exchange *asked);
void editor_route_surface(exchange *asked);

/* media/ */
void editor_route_files(exchange *asked);
void editor_route_named_files(exchange *asked);
void editor_route_facts(exchange *asked);
void editor_route_thumbnail(exchange *asked);
void editor_route_peaks(exchange *asked);
void editor_route_upload_plan(exchange *asked);
void editor_route_upload(exchange *asked);

/* monitor.c */
void editor_route_messages(exchange *asked);
void editor_route_ports(exchange *asked);
void editor_route_activity(exchange *asked);
/* Reads ?after, if it is there. False, after replying, if it is no cursor. */
bool editor_read_cursor(const exchange *asked, int64_t *after);

/* running.c */
void editor_route_running(exchange *asked);

/* problems.c */
void editor_route_warnings(exchange *asked);
void editor_route_problems(exchange *asked);
