/* What the parts of a view_lister share. */
#pragma once

#include "show/camera.h"
#include "show/preview.h"
#include "show/projector.h"
#include "show/stage_rays.h"
#include "stage/view_lister.h"

/* An instance that has not been put in its batch yet. */
typedef struct loose_solid {
    view_batch batch;
    view_instance instance;
    uint32_t order;
} loose_solid;

struct view_lister {
    view_list list;
    const mesh *box, *drum; /* of the bodies */
    ARRAY(loose_solid) loose;
    stage_targets screens;
    entity_list selected; /* by handle */
    entity_list found, lights;

    /* The list in hand. */
    stage_state now;
    const stage_pictures *pictures;
    scrim_entity camera;
    camera_view view;
    preview switches;
    vec3 bounds[2]; /* of the screens and props */
};

/* Replaces `found`, in no order. */
void listing_find(view_lister *self, const char *kind);
/* Whether it or an ancestor is. */
bool listing_is_selected(const view_lister *self, scrim_entity entity);

/* solids.c */
void list_screens_and_props(view_lister *self);
void listing_add_solid(view_lister *self, view_batch batch, mat4 matrix, const float color[3], bool selected);
void listing_make_batches(view_lister *self);

/* lamps.c. It needs the screens and props. */
void list_lamps(view_lister *self);

/* markers.c. It needs the screens. */
void list_markers(view_lister *self);

/* strokes.c. Widths are for a picture of 1080 lines or fewer. */
void listing_add_line(view_lister *self, const float from[3], const float to[3], const float color[4], float width);
void list_handles(view_lister *self);
void list_legend(view_lister *self);
