/* The effect that brings a file's picture into a graph. */
#pragma once

#include "show/clip_time.h"

typedef struct fx_image {
    const char *media;
    picture_fit fit;
    clip_end end;
    int64_t offset;
} fx_image;

/* As a clip's clip_asset. */
typedef struct image_asset {
    const asset *facts;
} image_asset;

/* False unless the entity is such an effect, and its file is known and has pictures. Its ticks are its layer's. */
bool image_time_of(const scrim_world *world, scrim_entity node, rational fps, clip_time *time);
