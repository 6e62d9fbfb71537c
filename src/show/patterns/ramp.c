#include "patterns/ramp.h"

#include <string.h>

#include "base/memory.h"

static uint64_t mix(const float from[4], const float to[4], float amount)
{
    float alpha = from[3] + (to[3] - from[3]) * amount, share = alpha > 0 ? to[3] * amount / alpha : amount;
    uint16_t channels[4];
    for (int i = 0; i < 4; i++) {
        float value = i < 3 ? from[i] + (to[i] - from[i]) * share : alpha;
        channels[i] = (uint16_t)(CLAMP(value, 0, 1) * (UINT8_MAX << 8) + 0.5f);
    }
    uint64_t packed;
    memcpy(&packed, channels, sizeof packed);
    return packed;
}

void ramp_make(ramp *self, const float from[4], scrim_list stops, const float to[4])
{
    const ramp_stop *between = stops.items;
    size_t next = 0;
    for (int i = 0; i <= RAMP_STEPS; i++) {
        float place = (float)i / RAMP_STEPS;
        while (next < stops.count && between[next].at <= place)
            next++;
        float start = next ? between[next - 1].at : 0, end = next < stops.count ? between[next].at : 1;
        self->colors[i] = mix(next ? between[next - 1].color : from, next < stops.count ? between[next].color : to,
                              end > start ? (place - start) / (end - start) : 0);
    }
}

/* The loops are of a fixed length and do one thing each, so that the compiler makes vectors of them. */
void ramp_paint(const ramp *self, const float places[RAMP_STRIP], const scrim_image *image, int x, int y)
{
    int32_t steps[RAMP_STRIP];
    for (int i = 0; i < RAMP_STRIP; i++) {
        float step = places[i] * RAMP_STEPS + 0.5f;
        step = step > 0 ? step : 0;
        steps[i] = (int32_t)(step < RAMP_STEPS ? step : RAMP_STEPS);
    }
    /* Multiples of two irrational numbers spread evenly over any patch, with no visible pattern. */
    const uint32_t across = 3242174889U, down = 2447445414U;
    uint32_t dither = (uint32_t)x * across + (uint32_t)y * down;
    union {
        uint64_t pixels[RAMP_STRIP];
        uint16_t channels[4 * RAMP_STRIP];
    } fine;
    for (int i = 0; i < RAMP_STRIP; i++, dither += across)
        fine.pixels[i] = self->colors[steps[i]] + (dither >> 24) * UINT64_C(0x0001000100010001);
    uint8_t bytes[4 * RAMP_STRIP];
    for (int i = 0; i < 4 * RAMP_STRIP; i++)
        bytes[i] = fine.channels[i] >> 8;
    memcpy(image->pixels + y * image->stride + 4 * (size_t)x, bytes, 4 * (size_t)MIN(RAMP_STRIP, image->width - x));
}
