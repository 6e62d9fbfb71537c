/* Which transforms a picture goes through, and the pass that takes them.
 *
 * A picture is a *signal* while it is in the show's space, and *light* while it is in a working space. Layers are
 * blended as light if the show has a working space, and there is otherwise no light at all. */
#pragma once

#include "show/color.h"
#include "show/compose.h"

typedef struct color_steps {
    const lut *luts[LUT_MOST_IN_PASS];
    int count;
    bool light; /* the picture is, after them */
} color_steps;

bool color_has_working_space(const scrim_world *run);

/* What a layer's own picture always needs: the way from its own space, or else its file's tone map. `file` may be null.
 */
color_steps color_steps_of_layer(const scrim_world *run, scrim_entity owner, const asset *file);
/* Adds what makes the picture light, as far as the show has any, or else a signal. */
void color_steps_reach(color_steps *self, const scrim_world *run, bool light);
/* From a screen's or a projector's picture to what an output's device is sent. Any other entity has the show's space.
 */
color_steps color_steps_of_output(const scrim_world *run, scrim_entity output);

void color_steps_apply(const color_steps *self, float rgb[3]);
/* From a colour as users give it. */
void color_for_blending(const scrim_world *run, float rgb[3]);

/* Adds a PASS_LUT for a texture of that size, and aims a draw of that texture at the pass. */
void color_convert_draw(frame_plan *plan, const color_steps *steps, uint64_t key, const int size[2], plan_draw *draw);
/* Returns the pass that has another's picture after the steps: that one itself, if there are none. */
uint32_t color_convert_pass(frame_plan *plan, const color_steps *steps, uint64_t key, uint32_t pass);
uint32_t color_convert_between(frame_plan *plan, const scrim_world *run, uint64_t key, uint32_t pass, bool is_light,
                               bool to_light);
/* Readies the last draw, of a layer's text, for blending. Its pass gets its size from composition_give_ink(). */
void color_convert_text(composition *self, const scrim_world *run, scrim_entity owner);

/* The picture of a screen or a projector, as `output` takes it or else as it is seen directly. Asking again adds no
 * pass. */
uint32_t compose_for_output(composition *self, const scrim_world *run, const scene *now, scrim_entity source,
                            scrim_entity output);
