/* Object animation: layers, called moves here, that set the pose of something on the stage. live_read() applies them.
 */
#pragma once

#include "show/components.h"

typedef enum animate_end { ANIMATE_HOLD, ANIMATE_RESET } animate_end;
typedef enum animate_facing { FACING_NONE, FACING_FORWARD, FACING_BACKWARD } animate_facing;

typedef struct animate {
    scrim_entity target;
    animate_end end;
    scrim_entity curve;
    double progress;
    animate_facing facing;
} animate;

/* One bit for each of a pose's nine numbers, in the order that `transform` has them. */
enum { AXIS_COUNT = 9, AXES_POSITION = 7, AXIS_PITCH = 1 << 3, AXIS_YAW = 1 << 4 };

/* Those that an entity's `transform/...` keys set. */
uint32_t axes_keyed(const scrim_world *world, scrim_entity entity);
/* Whether its own keys, an enabled move or an enabled bake set its pose, which they do in its parent's frame. */
bool pose_is_animated(const scrim_world *world, scrim_entity entity);
/* Those that a move sets, by keys or along a curve; 0 if it is none. */
uint32_t axes_moved(const scrim_world *world, scrim_entity entity);
