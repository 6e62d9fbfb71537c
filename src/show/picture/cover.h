/* What opaque layers hide of those below them. Areas are a screen's pixels: left, top, right and bottom. */
#pragma once

#include "plan/plan.h"

enum { MOST_COVERS = 16 };

typedef struct cover {
    affine to_source;
    double crop[4];
    int scissor[4];
    int inner[4]; /* the pixels that it fills, if its sides lie along the screen's, and otherwise none */
} cover;

/* Its zero value is empty. Covers beyond its room hide nothing. */
typedef struct cover_list {
    cover items[MOST_COVERS];
    size_t count;
} cover_list;

/* These take a draw that has been placed, with its scissor set. */
void covers_add(cover_list *self, const plan_draw *draw);
bool covers_hide_draw(const cover_list *self, const plan_draw *draw);
bool covers_hide_area(const cover_list *self, const int area[4]);
