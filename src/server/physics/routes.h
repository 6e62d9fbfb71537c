/* The routes under /api/physics/. */
#pragma once

#include "exchange.h"

/* Takes "physics" off the path, and has one of them answer. */
void physics_dispatch(exchange *asked);

/* The body, which may be left out, as an object that has only members of these names. Null after refusing. */
json_t *physics_read_body(exchange *asked, const char *const *names);
void physics_route_status(exchange *asked);

/* grabbing.c */
void physics_route_grab(exchange *asked);
void physics_route_drag(exchange *asked);
void physics_route_let_go(exchange *asked);

/* series.c */
void physics_route_values(exchange *asked);
void physics_route_series(exchange *asked);
void physics_route_csv(exchange *asked);
