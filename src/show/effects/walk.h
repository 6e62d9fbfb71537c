/* Turning a layer's chain into passes. */
#pragma once

#include "show/effects/kind.h"

typedef struct chain_picture {
    uint32_t pass;
    bool opaque;
    bool light; /* see color/steps.h */
} chain_picture;

/* Room for the values of the components in hand, kept from frame to frame. Its zero value is empty. */
typedef ARRAY(void *) chain_scratch;
void chain_scratch_finish(chain_scratch *self);

typedef struct chain_job {
    effect_call base; /* what all the calls share, with the layer as its entity */
    key_time keys;
    chain_scratch *scratch;
    /* Adds the pass that has the layer's own picture. It is called at most once, when an effect needs it. */
    chain_picture (*add_own)(const struct chain_job *job);
    void *context;
} chain_job;

/* Adds the passes of the layer's chain, if it has one. EFFECT_NO_PASS means that its own picture is left as it is. */
chain_picture chain_add_passes(const chain_job *job);
/* Adds the passes of the layer's `pass_source`, or returns EFFECT_NO_PASS. */
chain_picture pass_source_add_passes(const chain_job *job);
