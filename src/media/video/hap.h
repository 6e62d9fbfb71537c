/* Unpacks HAP frames to texture blocks, following Vidvox's "Hap Video" specification. */
#pragma once

#include "base/status.h"
#include "plan/picture.h"

/* False for a variant that is not one plane of blocks that a picture can hold. */
bool hap_format_of(uint32_t codec_tag, picture_format *format);

/* Fills a packed picture of the frame's format and size. Any bytes at all may be given. */
bool hap_unpack(const uint8_t *bytes, size_t size, picture *into, scrim_status *status);
