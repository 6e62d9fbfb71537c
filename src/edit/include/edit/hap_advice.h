/* Which clips would be better as HAP. */
#pragma once

#include "base/log.h"
#include "base/memory.h"
#include "ecs/world.h"
#include "plan/asset.h"

typedef struct hap_advice {
    const asset *source; /* the world's */
    const char *media;   /* as the show names it */
    const char *reason;
    /* Null, or why a transcoded file could not simply take its place. */
    const char *obstacle;
} hap_advice;

typedef ARRAY(hap_advice) hap_advice_list;

/* One for each file that would gain, in the order of its first clip's id. Free it as an array. */
hap_advice_list hap_advise(const scrim_world *world);
