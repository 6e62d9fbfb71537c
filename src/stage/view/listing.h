/* What the parts of a view_lister share. */
#pragma once

#include "physics/rigging.h"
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
    rigging rig;
    vec3 bounds[2]; /* of the screens and props */
};

/* Whether it or an ancestor is. */
bool listing_is_selected(const view_lister *self, scrim_entity entity);
/* The selection's colour, or `usual`. */
const float *listing_ink(const view_lister *self, scrim_entity entity, const float usual[4]);

/* solids.c */
void list_screens_and_props(view_lister *self);
void listing_add_solid(view_lister *self, view_batch batch, mat4 matrix, const float color[3], bool selected);
void listing_make_batches(view_lister *self);

/* lamps.c. It needs the screens and props. */
void list_lamps(view_lister *self);

/* markers.c. It needs the screens. */
void list_markers(view_lister *self);

/* strokes.c. Widths are for a picture of 1080 lines or fewer. */
typedef struct nib {
    view_lister *lister;
    float color[4], width;
    bool on_top; /* nothing hides it */
} nib;

extern const float listing_axis_inks[3][4];

nib listing_nib(view_lister *self, const float color[4], float width);
/* With a nib, which makes it a pen's `line`. */
void listing_draw(void *with, const float from[3], const float to[3]);
void listing_add_line(view_lister *self, const float from[3], const float to[3], const float color[4], float width);
/* In pixels, as it is given. */
void listing_add_stroke(view_lister *self, view_stroke stroke, const float color[4]);
void list_handles(view_lister *self);

/* figures.c. Text is not empty, and has digits and ".->%Nk". It is centred on a pixel, or on a point of the stage. */
void listing_add_text(view_lister *self, const char *text, const float middle[2], float height, const float color[4],
                      float width);
void listing_add_label(view_lister *self, const char *text, const float point[3], const float color[4]);

/* legends.c */
void list_legends(view_lister *self);

/* stress.c. False, leaving the colour, unless stress is on and the entity has a load and a rating. */
extern const float listing_overload_color[3];
bool listing_stress_color(const view_lister *self, scrim_entity entity, float color[3]);

/* rigging.c, which has motion.c's overlays drawn among its own. */
void list_rigging(view_lister *self);
void list_motion(view_lister *self);
