/* Numbers in packets, with the high byte first. */
#pragma once

#include <stdint.h>

static inline uint16_t bytes_16(const uint8_t *at)
{
    return (uint16_t)(at[0] << 8 | at[1]);
}

static inline uint32_t bytes_32(const uint8_t *at)
{
    return (uint32_t)bytes_16(at) << 16 | bytes_16(at + 2);
}
