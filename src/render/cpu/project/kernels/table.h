/* Defines the kernels of a projection, and the table KERNELS of them. */
#pragma once

#include "cpu/project/kernels/draw.h"
#include "cpu/project/kernels/map.h"

const project_kernels KERNELS = {.cast = cast_patch, .map = map_patch, .draw = draw_patch, .halve = halve_row};
