/* Smooth shapes on an opaque image. Each costs only the pixels near it. */
#pragma once

#include <scrim/generator.h>

typedef struct ink {
    float red, green, blue, alpha;
} ink;

typedef struct spot {
    float x, y;
} spot;

/* Where on an image shapes go: each is scaled, turned clockwise and moved, then cut to the columns `left` to `right`.
 */
typedef struct pen {
    const scrim_image *image;
    int left, right;
    spot origin;
    float scale, cosine, sine;
} pen;

ink ink_of(const float color[4]);
ink ink_mix(ink from, ink to, float amount);
ink ink_faded(ink color, float alpha);
ink ink_hue_turned(ink color, float degrees);
/* The four bytes of a pixel of that colour, whatever its alpha. */
uint32_t ink_pixel(ink color);

/* One that counts in pixels. */
pen pen_on(const scrim_image *image);
/* One with its origin at a spot of another's. */
pen pen_within(const pen *outer, spot origin, float scale, float radians);

/* A line with round ends, whose radius may change along it. */
void paint_stroke(const pen *with, spot from, spot to, float from_radius, float to_radius, ink color);
void paint_disc(const pen *with, spot middle, float radius, ink color);
void paint_ring(const pen *with, spot middle, float radius, float half_width, ink color);
/* Light that fades to nothing at the radius. */
void paint_glow(const pen *with, spot middle, float radius, ink color);

static inline float paint_unit(float value)
{
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static inline uint8_t *paint_address(const scrim_image *image, int x, int y)
{
    return image->pixels + (size_t)y * image->stride + (size_t)x * 4;
}
