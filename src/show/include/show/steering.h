/* What a camera needs for somebody to work through it. */
#pragma once

#include "show/components.h"

typedef struct orbit {
    float distance; /* to the point ahead that it turns around */
} orbit;

typedef enum handle_tool { TOOL_MOVE, TOOL_ROTATE, TOOL_SCALE, TOOL_NONE } handle_tool;

/* The axes that a handle works on, as bits. */
typedef enum handle_axes {
    HANDLE_NONE,
    HANDLE_X,
    HANDLE_Y,
    HANDLE_XY,
    HANDLE_Z,
    HANDLE_XZ,
    HANDLE_YZ,
    HANDLE_ALL
} handle_axes;

/* Both end with null. */
extern const char *const handle_tool_names[], *const handle_axes_names[];

typedef struct selection {
    scrim_list entities; /* of scrim_entity */
    handle_tool tool;
    bool local;
    handle_axes active;
} selection;
