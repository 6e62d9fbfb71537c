/* One pass over a container's packets, and the index that is made from it. */
#pragma once

#include "base/memory.h"
#include "read/index.h"
#include "read/input.h"

#define MAX_MEDIA_SECONDS 1e7

typedef struct scanned_packet {
    int64_t position, shown_at, decoded_at, duration; /* times are in the stream's units, or AV_NOPTS_VALUE */
    int32_t size;
    bool key, hidden;
} scanned_packet;

typedef struct scan {
    AVStream *video, *sound; /* either may be null */
    ARRAY(scanned_packet) packets;
    bool direct;                         /* see ACCESS_DIRECT */
    double sound_start, sound_end;       /* seconds on the container's clock */
    double sound_priming, sound_padding; /* seconds, just inside those */
    double video_start;
} scan;

/* Chooses the streams and lists the video's packets. Free `packets` afterwards, even on failure. */
bool scan_container(scan *found, input *file, scrim_status *status);

/* The sound that a scan chooses, or null. */
AVStream *scan_sound_stream(const input *file);

/* Numbers the frames, and fills an asset's timing and its index's tables. */
bool scan_to_index(scan *found, asset *made, media_index *index, scrim_status *status);
