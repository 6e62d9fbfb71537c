/* Half floats to bytes, by the processor's own instructions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool halves_can_narrow(void);
/* Rounds RGBA pixels to the nearest codes, and with `opaque`, sets their alpha to 255. It works four at a time, so both
 * buffers need room for three more. */
void halves_narrow(uint8_t *out, const uint16_t *in, int count, bool opaque);
