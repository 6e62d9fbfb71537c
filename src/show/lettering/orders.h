/* Ordering the texts of a composition. */
#pragma once

#include "routing/canvas.h"

/* Appends the draw of a layer's text or its grid's label, if it has one. `draw` gives its opacity and mode. */
void lettering_add_draw(composition *self, const scrim_world *run, const scene_layer *shown, const canvas_view *view,
                        const transform *pose, plan_draw draw);
/* As place_canvas(), but on whole pixels where text should be. */
bool lettering_place_canvas(const scrim_world *run, const scene_layer *shown, const canvas_view *view,
                            const transform *pose, plan_draw *draw);
void lettering_orders_finish(lettering_orders *self);
