/* What a composition keeps about projectors and thrown canvases, within a frame. */
#pragma once

#include "picture/layer_work.h"
#include "plan/projection.h"
#include "show/projector.h"
#include "show/stage.h"
#include "show/wear.h"

#define NO_PASS UINT32_MAX

/* An enabled projector, as it is on this tick. */
typedef struct lamp {
    scrim_entity entity;
    projector settings;
    beam beam;
    uint32_t shadow; /* its PASS_DEPTH, or NO_PASS until that is needed */
} lamp;

/* A visible screen. */
typedef struct standing {
    scrim_entity entity;
    const mesh *mesh;
    float to_stage[4][4];
} standing;

/* A screen in a pass, with its one picture. */
typedef struct dressed {
    const standing *screen;
    surface_mapping mapping;
    coat worn;
} dressed;

/* Some of the scene's layers, drawn on the canvas of a screen or of a thrown routing. */
typedef struct painted {
    scrim_entity canvas;
    size_t first_layer, layer_count; /* both SIZE_MAX for the whole scene */
    float background[4];
    uint32_t pass;
} painted;

typedef struct key_count {
    uint64_t whole, count;
} key_count;

typedef struct projection_work {
    bool staged; /* these two lists have been made, by id */
    ARRAY(lamp) lamps;
    ARRAY(standing) screens;

    ARRAY(painted) painted;
    ARRAY(key_count) keys;

    /* Room for the projector or screen in hand. */
    ARRAY(dressed) targets, casters;
    ARRAY(lamp *) partners;
    ARRAY(uint32_t) passes;
    coat_list coats;
    __typeof__(((layer_work *)0)->placed) placed;
} projection_work;

projection_work *projection_work_of(composition *self);
/* Both accept null. */
void projection_work_clear(projection_work *self);
void projection_work_destroy(projection_work *self);

/* With its lamps and screens listed. */
projection_work *projection_work_staged(composition *self, const scrim_world *run, const scene *now);
/* False if the screen's model is missing. */
bool standing_of(const scrim_world *run, scrim_entity screen_entity, standing *placed, bool *visible);

/* What an entity has passes for. */
typedef enum projection_part { PART_PAINT = 1, PART_UNWRAP, PART_COAT, PART_STACK, PART_MIX, PART_OWN } projection_part;

/* The key of the next pass that an entity has for a part. It is the same in the next frame, if that is like this one,
 * so a layer that takes another's place takes over its buffers and its map. */
uint64_t projection_next_key(projection_work *self, scrim_entity owner, projection_part part);

/* Adds a PASS_PROJECT or a PASS_DEPTH, short of its partners. The head's `surface_count` is set here. */
uint32_t projection_add_pass(frame_plan *plan, pass_kind kind, uint64_t key, projection_head head,
                             const dressed *surfaces, size_t count);
/* A draw of the whole of a pass over one of the same size. */
plan_draw projection_whole_draw(const frame_plan *plan, uint32_t pass, blend_mode mode, float opacity);
