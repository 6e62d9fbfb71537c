#include "text/shadow.h"

#include <math.h>

/* Three boxes come close to a Gaussian, and cost the same at any radius. */
enum { BOX_PASSES = 3 };

/* A box takes `whole` samples on each side, and `part` of the next. */
typedef struct box {
    int whole;
    float part;
} box;

/* The box whose variance is its share of the Gaussian's. */
static box box_for(double sigma)
{
    double variance = sigma * sigma / BOX_PASSES, n = floor(sqrt(3 * variance + 0.25) - 0.5);
    return (box){(int)n, (2 * n + 1) * (variance - n * (n + 1) / 3) / (2 * ((n + 1) * (n + 1) - variance))};
}

/* How far down or to the right it falls. */
static int shift_of(const lettering *style, int axis)
{
    return (int)lroundf(axis ? -style->shadow_offset[1] : style->shadow_offset[0]);
}

void shadow_widen(const lettering *style, double bounds[4])
{
    if (style->shadow_color[3] <= 0)
        return;
    int reach = style->shadow_blur > 0 ? BOX_PASSES * (box_for(style->shadow_blur).whole + 1) : 0;
    for (int axis = 0; axis < 2; axis++) {
        bounds[axis] += MIN(shift_of(style, axis) - reach, 0);
        bounds[axis + 2] += MAX(shift_of(style, axis) + reach, 0);
    }
}

static void blur_once(const float *from, float *to, int count, box kernel)
{
    double sum = 0, scale = 1 / (2.0 * kernel.whole + 1 + 2.0 * kernel.part);
    for (int i = 0; i < MIN(kernel.whole + 1, count); i++)
        sum += from[i];
    for (int i = 0; i < count; i++) {
        int first = i - kernel.whole, next = i + kernel.whole + 1;
        float before = first > 0 ? from[first - 1] : 0, after = next < count ? from[next] : 0;
        to[i] = (float)((sum + kernel.part * (before + after)) * scale);
        sum += after - (first >= 0 ? from[first] : 0);
    }
}

/* Blurs `lines` lines of `count` samples that lie `step` apart. */
static void blur_lines(uint16_t *mask, int lines, size_t line_step, int count, size_t step, box kernel)
{
    float *buffers = memory_zeroed(2 * (size_t)count * sizeof *buffers);
    for (int line = 0; line < lines; line++, mask += line_step) {
        for (int i = 0; i < count; i++)
            buffers[i] = mask[i * step];
        for (int pass = 0; pass < BOX_PASSES; pass++)
            blur_once(buffers + pass % 2 * count, buffers + (pass + 1) % 2 * count, count, kernel);
        for (int i = 0; i < count; i++)
            mask[i * step] = (uint16_t)(buffers[BOX_PASSES % 2 * count + i] + 0.5f);
    }
    free(buffers);
}

static uint16_t *shifted_alpha(const picture *image, int right, int down)
{
    uint16_t *mask = memory_zeroed((size_t)image->width * (size_t)image->height * sizeof *mask);
    for (int y = MAX(down, 0); y < image->height + MIN(down, 0); y++) {
        const uint8_t *row = image->planes[0] + (y - down) * image->strides[0];
        for (int x = MAX(right, 0); x < image->width + MIN(right, 0); x++)
            mask[y * image->width + x] = row[4 * (x - right) + 3] * (UINT16_MAX / UINT8_MAX);
    }
    return mask;
}

void shadow_cast(const lettering *style, picture *image)
{
    const float *color = style->shadow_color;
    if (color[3] <= 0)
        return;
    size_t width = (size_t)image->width;
    uint16_t *mask = shifted_alpha(image, shift_of(style, 0), shift_of(style, 1));
    if (style->shadow_blur > 0) {
        blur_lines(mask, image->height, width, image->width, 1, box_for(style->shadow_blur));
        blur_lines(mask, image->width, 1, image->height, width, box_for(style->shadow_blur));
    }
    for (size_t i = 0; i < width * (size_t)image->height; i++) {
        uint8_t *pixel = image->planes[0] + 4 * i;
        float seen = mask[i] * (color[3] / UINT16_MAX) * (UINT8_MAX - pixel[3]);
        for (int channel = 0; channel < 4; channel++)
            pixel[channel] += (uint8_t)lrintf(seen * (channel < 3 ? color[channel] : 1));
    }
    free(mask);
}
