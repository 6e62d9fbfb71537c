/* From a scene to a frame plan. */
#pragma once

#include "plan/lettering.h"
#include "show/routing.h"
#include "show/scene.h"
#include "show/streams.h"

/* A texture of the plan that is a frame of a file. Whoever draws the plan fills it in. */
typedef struct texture_order {
    uint32_t texture;
    const asset *source;
    int64_t frame;
} texture_order;

/* The texts of the plan, and after them, those that are coming. For each of the first, whoever draws the plan calls
 * composition_give_ink(). */
typedef struct lettering_orders {
    ARRAY(lettering_need) needs;
    ARRAY(uint32_t) draws;
    ARRAY(char *) labels; /* room for texts that are in no component */
    size_t labels_used;
} lettering_orders;

typedef struct composed_view {
    scrim_entity view;
    uint32_t pass;
} composed_view;

/* A routing that some layer of the frame uses, laid out. */
typedef struct composed_routing {
    scrim_entity routing;
    int canvas[2];
    size_t first_region, region_count;
} composed_routing;

/* Its zero value is empty. */
typedef struct composition {
    frame_plan plan;
    input_supply inputs;              /* set by whoever draws the plan */
    const struct shader_sound *heard; /* likewise, if a shader listens */
    ARRAY(texture_order) orders;
    struct layer_work *layers;
    struct projection_work *projections;
    lettering_orders texts;
    ARRAY(composed_view) views;
    entity_list worn; /* screens that are composed as coats (show/wear.h), and perhaps not as views */
    ARRAY(composed_routing) routings;
    region_list regions;
    ARRAY(struct composed_surface) surfaces; /* of the output in hand */
} composition;

void composition_clear(composition *self);
void composition_finish(composition *self);
/* Layers that an opaque clip covers are left out. If, once the textures are filled in, such a clip lacks its frame,
 * this clears the composition and returns true: compose it again, and it will have those layers. */
bool composition_start_over(composition *self);

/* Adds the passes for a screen, a projector or an output, unless it has them, and returns the one that makes its
 * picture. */
uint32_t compose_view(composition *self, const scrim_world *run, const scene *now, scrim_entity view);
/* Likewise, for the picture as it is to be seen, which is never in a working space. */
uint32_t compose_shown(composition *self, const scrim_world *run, const scene *now, scrim_entity view);
/* After the last view, orders the texts that are coming to the screens that have been composed. */
void compose_texts_ahead(composition *self, const scrim_world *run, const scene *now);

/* Takes over the reference to the ink's pixels, which may be null. */
void composition_give_ink(composition *self, size_t text, const lettering_ink *ink);

/* Whether an entity is something to look through, and if so its size in pixels. */
bool view_size(const scrim_world *world, scrim_entity view, int size[2]);
/* Whether its picture can never have transparency, short of a live override. */
bool view_is_opaque(const scrim_world *world, scrim_entity view);

/* Replaces the list with what a show presents, by id: its outputs, or if it has none, its screens. */
void views_presented(const scrim_world *world, entity_list *views);

/* The screen or output with that id; for null, the only output, else the only screen. `option` is what a message calls
 * the means of giving an id. */
bool view_choose(const scrim_world *world, const char *id, const char *option, scrim_entity *view,
                 scrim_status *status);
