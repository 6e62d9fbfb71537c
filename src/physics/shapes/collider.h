/* What bodies of one shape and size share. All of it calls ODE. */
#pragma once

#include "placing.h"
#include "shapes/polytope.h"
#include "show/physics/setup.h"

typedef struct collider {
    const setup_body *like; /* the first body that has it */
    body_shape shape;
    placing offset;       /* of ODE's shape, from the middle of the body's box */
    dMass mass;           /* of one kilogram, in the frame of ODE's shape */
    polytope faces;       /* of a box or a hull */
    triple_list vertices; /* of a mesh */
    ARRAY(dTriIndex) corners;
    dTriMeshDataID triangles; /* of a mesh or a hull */
    dGeomID as_mesh; /* stands in for a hull that meets a mesh, on which ODE's convex shapes never come to rest */
    dGeomID ray;     /* for looking ahead of its corners */
} collider;

typedef ARRAY(collider *) collider_list;

/* Adds one to the list, unless it has one that fits. */
const collider *collider_for(collider_list *known, const setup_body *body);
/* Null for the shape `none`. */
dGeomID collider_create_geom(const collider *self);
/* After its geoms are gone. With `in_ode` false it does not call ODE, and what that holds is lost. */
void collider_destroy(collider *self, bool in_ode);
