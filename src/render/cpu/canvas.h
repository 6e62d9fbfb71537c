/* Drawing one pass, with its tiles spread over threads. */
#pragma once

#include "cpu/prefilter.h"
#include "recipe.h"

typedef struct canvas canvas;

canvas *canvas_create(const kernels *run, jobs *pool);
void canvas_destroy(canvas *self);

/* Sets every pixel of `out`, which has the size of the pass, and its `opaque`. `copies` belongs to the pass. */
void canvas_draw(canvas *self, picture *out, const recipe *what, prefilter_cache *copies);
