/* Draws texts, and tells the log once of each thing that is amiss with them. One thread uses a letterer. */
#pragma once

#include "base/log.h"
#include "plan/lettering.h"

typedef struct letterer letterer;

letterer *letterer_create(const char *show_folder, logger log);
void letterer_destroy(letterer *self);

/* Takes in the files of the show's fonts folder, and says whether they have changed. It may wait for the disk. */
bool letterer_follow_fonts(letterer *self);

/* It may wait for the disk. The ink's pixels are a new reference. A failure's message does not name the layer. */
bool letterer_draw(letterer *self, const lettering_need *need, lettering_ink *ink, scrim_status *status);
