/* The pass that draws an output's surfaces. */
#pragma once

#include "show/compose.h"
#include "show/surface.h"

typedef struct composed_surface {
    scrim_entity entity;
    surface settings; /* as they are now */
    uint32_t source;  /* a pass */
} composed_surface;

/* A pass stretched to a size: itself, if it has that size. */
uint32_t compose_stretch(composition *self, uint32_t source, uint64_t key, const int size[2]);

/* Replaces the composition's `surfaces` with those of an output as they are now, by id, with no `source` yet. */
void surfaces_list(composition *self, const scrim_world *run, scrim_entity view);
/* Replaces them with one that is all of a pass, over all of the output. */
void surfaces_list_whole(composition *self, const scrim_world *run, uint32_t source);
/* Adds the passes that draw the visible ones, each from its `source`, and returns the last. */
uint32_t surfaces_add_passes(composition *self, uint64_t key, const int size[2], warp_tone tone);
