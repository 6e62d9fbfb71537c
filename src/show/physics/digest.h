/* Hashes of the parts of a setup. */
#pragma once

#include "show/physics/setup.h"

/* Each covers all that a simulation reads of one as it is now, but for a body's `above` and the triangles of its mesh.
 */
uint64_t digest_of_body(const setup_body *body);
uint64_t digest_of_joint(const setup_joint *tie);
