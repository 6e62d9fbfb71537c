/* Telling that a file has been cut short, from what its container declares. */
#pragma once

#include "plan/asset.h"
#include "read/input.h"

/* Sets the `shortfall` of a container that has been described, if it has one. */
void shortfall_describe(asset *made, const input *file);
