/* The latest frames of a live simulation, in bounded memory. */
#pragma once

#include "show/physics/setup.h"
#include "show/stage_moment.h"

/* A shared block that is only added to, so what has been lent stays good. Adding and lending must not overlap. */
typedef struct spool spool;

spool *spool_create(const physics_setup *setup);
/* Copies the frame. When there is no room, this replaces the block with one that has the newer half. */
void spool_add(spool **self, const physics_frame *frame);
/* It is showing its last frame. The take borrows from the block. */
physics_take spool_take(const spool *self);
