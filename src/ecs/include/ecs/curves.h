/* Keyframes for a live field. */
#pragma once

#include "ecs/places.h"

typedef enum ease_kind { EASE_LINEAR, EASE_STEP, EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_BEZIER } ease_kind;

typedef struct curve_key {
    int64_t frame;
    ecs_value value;
    ease_kind ease; /* of the way to the next key */
    float bezier[4];
} curve_key;

/* An item of an ECS_CURVES list. Those of whole fields come before those of axes. */
typedef struct curve {
    ecs_place place;
    const curve_key *keys; /* at least one, in order of frame */
    size_t key_count;
} curve;

/* With `waiting`, a key at this very frame counts as approached but not reached: a step onto it has not happened. */
ecs_value curve_sample(const curve *self, int64_t frame, bool waiting);
