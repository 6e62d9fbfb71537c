/* A surface's masks as a picture of how much shows, from 0 to 255. */
#pragma once

#include "plan/plan.h"
#include "plan/warp.h"

/* Its zero value is empty. */
typedef struct mask_image {
    int left, top, width, height;      /* the pixels of the pass that it has values for */
    uint8_t elsewhere;                 /* the value of all others */
    ARRAY(uint8_t) values;             /* in packed rows */
    ARRAY(float) distances, crossings; /* scratch */
} mask_image;

/* `shape` may be null. */
void mask_image_make(mask_image *self, const surface_shape *shape, const int size[2]);
void mask_image_finish(mask_image *self);
/* Copies any `count` values of the pass's row `y`, from column `x`. */
void mask_image_read(const mask_image *self, int x, int y, int count, uint8_t *values);

/* Whether two shapes, which may be null, make the same image. */
bool masks_equal(const surface_shape *a, const surface_shape *b);
