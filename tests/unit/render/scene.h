/* Pictures and plans, made by hand or by chance. */
#pragma once

#include "kit.h"

#include "base/shared.h"
#include "render/renderer.h"

double random_between(uint64_t *seed, double low, double high);

/* Pictures of random bytes, whose planes have no more room than they must. */
picture *noise_picture(uint64_t *seed, picture_format format, int width, int height, bool opaque);
picture *noise_yuv(uint64_t *seed, picture_yuv yuv, int width, int height, bool opaque);
picture *flat_picture(int width, int height, const uint8_t color[4]);
/* Of any format, and of any size up to `largest`. */
picture *random_picture(uint64_t *seed, int largest);

uint8_t *pixel_at(const picture *pixels, int x, int y);

/* Appends a composite pass whose key is its index. Its background is black. */
plan_pass *add_pass(frame_plan *plan, int width, int height, bool opaque);
/* These append a draw to the last pass, at full opacity. A texture is retained. */
plan_draw *add_color(frame_plan *plan, float red, float green, float blue, float alpha, affine to_source);
plan_draw *add_texture(frame_plan *plan, const picture *texture, affine to_source);
plan_draw *add_result(frame_plan *plan, uint32_t pass, affine to_source);
void add_mix(frame_plan *plan, uint32_t from, uint32_t to, float amount);

/* The map of a source with this box, and of one with this centre that is turned by `radians`. */
affine placed(double left, double top, double width, double height);
affine turned(double x, double y, double width, double height, double radians);

/* A pass of a few draws of every kind. With `gentle` there is no dodge or burn, which magnify any rounding. */
void add_random_pass(frame_plan *plan, uint64_t *seed, int width, int height, bool gentle);

/* A reference to the result of the plan's last pass, from a renderer of its own. */
const picture *draw_with(const frame_plan *plan, renderer_desc desc);
const picture *draw(const frame_plan *plan);
/* The same on `gl`, where any message fails the test. */
const picture *draw_on_gl(const frame_plan *plan);
/* A renderer on `gl` to draw many plans with, which is much quicker. check_gl_silent() fails if it has said anything.
 */
renderer *gl_renderer(void);
void check_gl_silent(void);
/* The most by which two results differ, in codes of premultiplied colour. */
double worst_difference(const picture *a, const picture *b);
bool same_pixels(const picture *a, const picture *b);
