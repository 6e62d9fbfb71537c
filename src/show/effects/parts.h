/* What the built-in kinds of effect are made of. */
#pragma once

#include "plan/filters.h"
#include "show/effects/kind.h"

/* Defines NAME_desc, with the table NAME_fields. The rest is its effect_kind. */
#define EFFECT(owner, given_name, given_help, ...)                                                       \
    static const effect_kind owner##_kind = {__VA_ARGS__};                                               \
    const scrim_component_desc owner##_desc =                                                            \
        SCRIM_COMPONENT(owner, .name = (given_name), SCRIM_FIELDS(owner##_fields), .help = (given_help), \
                        .implements = SCRIM_ROLES({"filter", &owner##_kind}))

/* For the lines of their tables. */
#define SHARE .max = 1, .live = true
#define PIXELS .unit = "source pixels", .live = true

/* BT.709's. */
#define LUMA_SHARES 0.2126F, 0.7152F, 0.0722F

/* A pass of the call's size and key, with those details. `other` may be EFFECT_NO_PASS. */
uint32_t effect_add_pass(const effect_call *call, pass_kind kind, uint32_t input, uint32_t other, const void *details,
                         size_t size);
/* Takes the first input through the steps, in the pass that makes that input if it can. `other` is the pass that they
 * read besides, or EFFECT_NO_PASS. */
uint32_t effect_recolor(const effect_call *call, const recolor_step *steps, size_t count, uint32_t other);

/* Sets `line` so that line[0] * value + line[1] goes from 0 at `from` to 1 a `width` further on, which may be 0. */
void ramp_between(float line[2], float from, float width);
