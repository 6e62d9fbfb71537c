/* The draw list of a 3D view: all that it shows, as plain data. It borrows its meshes and pictures.
 *
 * Pixels count from the top left. Colours are as encoded, except where they are called light. */
#pragma once

#include "geometry/mesh.h"
#include "plan/plan.h"

enum { VIEW_MOST_SIDE = 8192, VIEW_MOST_COATS = 4, VIEW_HEAT_STOPS = 6 };
/* Light is an encoded colour to this power. */
#define VIEW_GAMMA 2.2F
/* The pixels to the metre of a heat map's first stop. Each stop doubles it, or adds one projector. */
#define VIEW_LEAST_DENSITY 25

extern const float view_heat_colors[VIEW_HEAT_STOPS][3];

typedef enum view_shader {
    VIEW_MATTE,  /* lit, in its instance's colour */
    VIEW_MARKER, /* in that colour whatever the light, and with no shadow */
    VIEW_FABRIC, /* shows its coats, and what projectors throw on it, on both sides */
    VIEW_LED,    /* shows its coats, dimly from behind */
} view_shader;

typedef struct view_instance {
    float to_stage[3][4]; /* rows */
    float color[3];
    float selected; /* 0 or 1 */
} view_instance;

/* A picture on a screen. The other members are as in show/wear.h. */
typedef struct view_coat {
    const picture *shown; /* RGBA8 with straight alpha and packed rows */
    bool thrown;
    float to_canvas[3][4];
    float outside[4];
    blend_mode mode;
    float share;
} view_coat;

/* One draw call in each pass. */
typedef struct view_batch {
    view_shader shader;
    const mesh *mesh;
    plan_span instances, coats;
    float pixels; /* that an LED screen has */
} view_batch;

typedef enum view_lamp_kind {
    LAMP_SUN,
    LAMP_SPOT,
    LAMP_FACE, /* a sixth of a point light */
    LAMP_PROJECTOR,
    LAMP_GLOW, /* a shining box, which casts no shadows */
} view_lamp_kind;

/* Its own frame has x right, y down and z ahead. A point's direction is (x / z, y / z), or for a sun (x, y). */
typedef struct view_lamp {
    view_lamp_kind kind;
    uint64_t key;           /* the same from frame to frame, and unique in a list */
    float from_stage[3][4]; /* rows, with no scale */
    float bounds[4];        /* the left, top, right and bottom of its directions */
    float near, far;
    float light[3];      /* a metre away */
    bool spares_screens; /* it leaves their pictures as they are */

    float cone[2];  /* of a spot: the lengths of the directions at which it begins to fade, and is dark */
    float reach[3]; /* of a glow: half the box's size. With no depth, it shines only towards +z */

    /* Of a projector. A distorted direction, times `focal`, plus `centre`, is a pixel of `shown`. */
    const picture *shown;
    float focal, centre[2], distortion[2], fold_squared, gamma;
} view_lamp;

/* A line with round ends. Each end is a pixel and one over its depth, which is 0 on what nothing may hide. */
typedef struct view_stroke {
    float ends[2][3];
    float color[4]; /* straight alpha */
    float width;
} view_stroke;

typedef enum view_heat { HEAT_NONE, HEAT_DENSITY, HEAT_OVERLAP } view_heat;

/* Its zero value is empty. */
typedef struct view_list {
    int size[2];
    mat4 to_stage, to_clip; /* of the camera, as in show/camera.h */
    float reach[2];

    bool grid, beams, frames, has_selection;
    view_heat heat;
    float ambient;
    float floor_radius; /* from below the camera, at which the floor has faded away */

    ARRAY(view_batch) batches; /* by shader */
    ARRAY(view_instance) instances;
    ARRAY(view_coat) coats;
    ARRAY(view_lamp) lamps;
    ARRAY(view_stroke) strokes; /* from the bottom */
} view_list;

/* Empties its arrays, keeping their room. */
void view_list_clear(view_list *self);
void view_list_finish(view_list *self);
