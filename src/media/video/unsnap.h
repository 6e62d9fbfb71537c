/* Decompresses Snappy's block format. HAP's blocks make very many copies of a few bytes each, and libsnappy, as Debian
 * builds it, calls memmove() for every one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any bytes at all may be given. False if they are damaged or do not fit. Touches nothing outside the two blocks. */
bool unsnap(const uint8_t *from, size_t size, uint8_t *to, size_t room, size_t *made);
