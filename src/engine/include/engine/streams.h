/* The streams that a live show sends and the inputs that it receives. They follow its edits, and the show thread waits
 * for none of them. */
#pragma once

#include <jansson.h>

#include "engine/engine.h"

typedef struct streams streams;

/* It opens nothing yet. */
streams *streams_create(logger log);
/* For the engine's presenter_desc. */
input_supply streams_input_supply(streams *self);
/* Just before engine_start(). */
void streams_start(streams *self, engine *running);
/* After engine_stop(), and before engine_destroy(). */
void streams_destroy(streams *self);

/* Adds the members `streams` and `inputs`, on any thread. */
void streams_add_status(streams *self, json_t *status);
