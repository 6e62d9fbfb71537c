/* How bright an HDR file says that it gets. */
#pragma once

#include <libavformat/avformat.h>

#include "color/tone_map.h"
#include "plan/asset.h"

/* Reads the container's `stream`, which may be null, and decodes the first picture for what only that says. */
void peaks_find(const asset *source, const AVStream *stream, signal_tags *tags);
