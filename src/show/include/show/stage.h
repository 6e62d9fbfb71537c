/* What stands on the stage, and where it is on this tick. Only the reviews allocate. */
#pragma once

#include "base/log.h"
#include "geometry/mesh.h"
#include "geometry/spline.h"
#include "show/components.h"

typedef enum model_unit { UNIT_AUTO, UNIT_M, UNIT_CM, UNIT_MM, UNIT_IN, UNIT_FT } model_unit;
typedef enum model_up { UP_AUTO, UP_Y, UP_Z } model_up;

typedef struct model {
    const mesh *shaped; /* prepared, unless it names a file */
    mesh_shape shape;
    float size[3];
    const char *file, *part;
    model_unit unit;
    model_up up;
} model;

/* What a worker read from a model's file. A model whose file is unreadable, or not yet read, has none. */
typedef struct model_asset {
    const mesh *mesh;
} model_asset;

typedef struct prop {
    scrim_entity model;
    float color[4];
    bool visible;
} prop;

typedef struct stage_curve {
    const spline *line; /* prepared, in the entity's own frame */
    scrim_list points;  /* of vec3 */
    bool smooth, closed;
} stage_curve;

/* Where a stage's values come from. On the show thread it is `(stage_state){run}`. Any other thread uses a snapshot,
 * and what show/stage_moment.h copied out of the run world over it. */
typedef struct stage_state {
    const scrim_world *world;
    const struct stage_moment *moment;
} stage_state;

/* Whether it has a pose on the stage: a transform, and no layer. */
bool stage_has(const scrim_world *world, scrim_entity entity);

/* Like live_read(), for a component of something on the stage. */
bool stage_read(stage_state now, scrim_entity entity, scrim_component component, void *value);
#define STAGE_READ(now, entity, name, value) stage_read(now, entity, COMPONENT(name), 1 ? (value) : (name *)0)

/* From the entity's own frame to the stage's, through its parents. The identity for what is not on the stage. A scale
 * of zero counts as a millionth, so that what is flattened still has an inverse. */
void stage_matrix(stage_state now, scrim_entity entity, mat4 matrix);
/* Likewise, with the same origin but no scale, shear or mirroring: the frame of a lens, which ignores its own scale. */
void stage_rigid_matrix(stage_state now, scrim_entity entity, mat4 matrix);

/* A screen or a prop, placed. */
typedef struct stage_solid {
    scrim_entity entity;
    const mesh *mesh; /* borrowed from the world. All that use one model have the same, as do screens with none */
    mat4 matrix;      /* from the mesh to the stage, with the `size` of a screen that has no model */
    bool mirrored;    /* on the stage, the corners of a triangle's front run clockwise */
    bool visible;
} stage_solid;

/* False if it is neither, or if its model is missing or not yet read. */
bool stage_solid_of(stage_state now, scrim_entity entity, stage_solid *placed);
/* Its mesh alone, or null. */
const mesh *stage_mesh(const scrim_world *world, scrim_entity entity);
/* Likewise, of an entity's own `model`. */
const mesh *stage_model_mesh(const scrim_world *world, scrim_entity owner);

/* These warn of parents, moves and curves that do nothing; and once files have been read, of screens without UVs. */
void stage_review(const scrim_world *world, const logger *log);
void stage_review_meshes(const scrim_world *world, const logger *log);
