/* The routes under /api/editor/physics/. All but the last three reply with the status.
 *
 *   GET status                   {"live", "baking"}, each with a "state"
 *   POST simulate, pause, reset  The live simulation. It ends when the ?author= who last set it going leaves the link
 *   POST grab {entity, point}    Takes hold of a dynamic body, as a pick gave it. The holder is the ?author=
 *   PATCH grab {camera, to}      Pulls that point to a pixel, at the depth where it was grabbed
 *   DELETE grab                  Lets go
 *   POST bake {start, end}       Begins to bake, which ends with one undo step of the ?author=
 *   DELETE bake                  Cancels that, and nothing is written
 *   GET bakes                    {"bakes": [{"id", "ready", "stale", "engine"}], "end": that of a bake by default}
 *   GET values                   Lists those of the live simulation, or of ?bake=ID
 *   POST series, series.csv      Likewise the {values} that are named, or all, with a sample for each frame */
#pragma once

#include "exchange.h"

/* Takes "physics" off the path, and has one of them answer. */
void physics_dispatch(exchange *asked);

/* The body, which may be left out, as an object that has only members of these names. Null after refusing. */
json_t *physics_read_body(exchange *asked, const char *const *names);
/* Empty if the request names none. */
const char *physics_author(const exchange *asked);
void physics_route_status(exchange *asked);

/* grabbing.c */
void physics_route_grab(exchange *asked);
void physics_route_drag(exchange *asked);
void physics_route_let_go(exchange *asked);

/* series.c */
void physics_route_values(exchange *asked);
void physics_route_series(exchange *asked);
void physics_route_csv(exchange *asked);
