#include "look/paint.h"

#include <math.h>
#include <string.h>

ink ink_of(const float color[4])
{
    return (ink){color[0], color[1], color[2], color[3]};
}

ink ink_mix(ink from, ink to, float amount)
{
    return (ink){from.red + (to.red - from.red) * amount, from.green + (to.green - from.green) * amount,
                 from.blue + (to.blue - from.blue) * amount, from.alpha};
}

ink ink_faded(ink color, float alpha)
{
    color.alpha *= paint_unit(alpha);
    return color;
}

/* A rotation about the line of greys. */
ink ink_hue_turned(ink color, float degrees)
{
    float angle = degrees * (float)M_PI / 180, keep = cosf(angle), cross = sinf(angle) / sqrtf(3);
    float grey = (color.red + color.green + color.blue) / 3 * (1 - keep);
    return (ink){paint_unit(grey + color.red * keep + (color.blue - color.green) * cross),
                 paint_unit(grey + color.green * keep + (color.red - color.blue) * cross),
                 paint_unit(grey + color.blue * keep + (color.green - color.red) * cross), color.alpha};
}

static uint8_t code_of(float level)
{
    return (uint8_t)(paint_unit(level) * 255 + 0.5F); /* NOLINT(bugprone-incorrect-roundings): never negative */
}

uint32_t ink_pixel(ink color)
{
    uint32_t pixel;
    memcpy(&pixel, (uint8_t[]){code_of(color.red), code_of(color.green), code_of(color.blue), 255}, sizeof pixel);
    return pixel;
}

pen pen_on(const scrim_image *image)
{
    return (pen){image, 0, image->width, .scale = 1, .cosine = 1};
}

static spot placed(const pen *with, spot at)
{
    return (spot){with->origin.x + (at.x * with->cosine - at.y * with->sine) * with->scale,
                  with->origin.y + (at.x * with->sine + at.y * with->cosine) * with->scale};
}

pen pen_within(const pen *outer, spot origin, float scale, float radians)
{
    pen inner = *outer;
    inner.origin = placed(outer, origin);
    inner.scale *= scale;
    inner.cosine = outer->cosine * cosf(radians) - outer->sine * sinf(radians);
    inner.sine = outer->sine * cosf(radians) + outer->cosine * sinf(radians);
    return inner;
}

/* Every shape is a band around a line, in pixels. */
typedef struct band {
    spot from, to;
    float from_radius, to_radius;
    float hole;     /* the radius that is left bare, if above 0 */
    float softness; /* the width of its outer edge, if above 1 */
} band;

/* Mixes two bytes at a time. `amount` is out of 256. */
static void mix_pixel(uint8_t *address, uint32_t color, uint32_t amount)
{
    const uint32_t pair = 0x00ff00ff, half = 0x00800080;
    uint32_t pixel;
    memcpy(&pixel, address, sizeof pixel);
    uint32_t low = (pixel & pair) * (256 - amount) + (color & pair) * amount + half;
    uint32_t high = (pixel >> 8 & pair) * (256 - amount) + (color >> 8 & pair) * amount + half;
    pixel = (low >> 8 & pair) | (high & ~pair);
    memcpy(address, &pixel, sizeof pixel);
}

static int bounded(float value, int least, int most)
{
    return value < (float)least ? least : value > (float)most ? most : (int)value;
}

/* The inner loop has no branch, so that the compiler can do several pixels at once. */
static void paint_band(const pen *with, band shape, ink color)
{
    float reach = fmaxf(shape.from_radius, shape.to_radius) + 1, sharpness = 1 / fmaxf(shape.softness, 1);
    int left = bounded(fminf(shape.from.x, shape.to.x) - reach, with->left, with->right);
    int right = bounded(fmaxf(shape.from.x, shape.to.x) + reach + 1, with->left, with->right);
    int top = bounded(fminf(shape.from.y, shape.to.y) - reach, 0, with->image->height);
    int bottom = bounded(fmaxf(shape.from.y, shape.to.y) + reach + 1, 0, with->image->height);
    spot line = {shape.to.x - shape.from.x, shape.to.y - shape.from.y};
    float per_length = 1 / fmaxf(line.x * line.x + line.y * line.y, 1e-6F), strength = 256 * paint_unit(color.alpha);
    float inner_edge = shape.hole > 0 ? shape.hole - 0.5F : -1, soft = shape.softness > 1;
    uint32_t pixel = ink_pixel(color);
    for (int y = top; y < bottom; y++) {
        uint8_t *row = paint_address(with->image, 0, y);
        float down = (float)y + 0.5F - shape.from.y;
        for (int x = left; x < right; x++) {
            float across = (float)x + 0.5F - shape.from.x;
            float along = paint_unit((across * line.x + down * line.y) * per_length);
            float edge = shape.from_radius + (shape.to_radius - shape.from_radius) * along + 0.5F;
            float off_x = across - line.x * along, off_y = down - line.y * along;
            float distance = sqrtf(off_x * off_x + off_y * off_y), cover = paint_unit((edge - distance) * sharpness);
            cover *= paint_unit(distance - inner_edge) * (1 - soft + soft * cover);
            mix_pixel(row + 4 * (size_t)x, pixel, (uint32_t)(int)(cover * strength));
        }
    }
}

void paint_stroke(const pen *with, spot from, spot to, float from_radius, float to_radius, ink color)
{
    paint_band(with, (band){placed(with, from), placed(with, to), from_radius * with->scale, to_radius * with->scale},
               color);
}

void paint_disc(const pen *with, spot middle, float radius, ink color)
{
    paint_stroke(with, middle, middle, radius, radius, color);
}

void paint_ring(const pen *with, spot middle, float radius, float half_width, ink color)
{
    spot at = placed(with, middle);
    float outer = (radius + half_width) * with->scale;
    paint_band(with, (band){at, at, outer, outer, .hole = (radius - half_width) * with->scale}, color);
}

void paint_glow(const pen *with, spot middle, float radius, ink color)
{
    spot at = placed(with, middle);
    radius *= with->scale;
    paint_band(with, (band){at, at, radius, radius, .softness = radius}, color);
}
