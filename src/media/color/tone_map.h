/* From HDR and wide-gamut signals to those of ordinary video: BT.709 primaries, for a display of gamma 2.4. */
#pragma once

#include <libavutil/pixfmt.h>

#include "plan/lut.h"

typedef struct signal_tags {
    enum AVColorTransferCharacteristic transfer;
    enum AVColorPrimaries primaries;
    double content_nits, mastering_nits; /* the peaks that the file states, or 0 */
} signal_tags;

/* A shared block, or null if the signal is ordinary already. */
const lut *tone_map_create(const signal_tags *tags);
