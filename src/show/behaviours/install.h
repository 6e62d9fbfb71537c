/* How behaviours join a show's world. */
#pragma once

#include "ecs/prepare.h"
#include "show/components.h"

/* Call it on each of the show's types before installing it. */
void behaviours_complete_type(ecs_type *type, scrim_component handle);
void behaviours_install_systems(scrim_world *world);

/* Each STRUCT has a STRUCT_prepare(). */
#define BEHAVIOUR_PREPARED(X) \
    X(when_osc)               \
    X(when_hours)             \
    X(condition)              \
    X(do_release)             \
    X(do_set)                 \
    X(do_spawn)               \
    X(do_osc)                 \
    X(do_midi)                \
    X(do_udp)                 \
    X(do_pjlink)

/* Each NAME has a NAME_system. The flow of data orders them, except those that modify the pulse, which come as here. */
#define BEHAVIOUR_SYSTEMS(X) \
    X(forget_pulse)          \
    X(forget_done)           \
    X(finish)                \
    X(timer)                 \
    X(spawns)                \
    X(when_frame)            \
    X(when_cue)              \
    X(when_parked)           \
    X(when_done)             \
    X(when_osc)              \
    X(when_midi)             \
    X(when_udp)              \
    X(when_dmx)              \
    X(when_hours)            \
    X(admit)                 \
    X(condition)             \
    X(cooldown)              \
    X(wait_begin)            \
    X(wait_end)              \
    X(act)

#define BEHAVIOUR_DECLARE_PREPARE(name) ecs_prepare name##_prepare;
BEHAVIOUR_PREPARED(BEHAVIOUR_DECLARE_PREPARE)

#define BEHAVIOUR_DECLARE_SYSTEM(name) extern const scrim_system_desc name##_system;
BEHAVIOUR_SYSTEMS(BEHAVIOUR_DECLARE_SYSTEM)

/* SYSTEM(NAME, FUNCTION, TERMS...) defines one. */
#define SYSTEM(name, function, ...) \
    const scrim_system_desc name##_system = {sizeof(scrim_system_desc), "scrim." #name, {__VA_ARGS__}, function}
