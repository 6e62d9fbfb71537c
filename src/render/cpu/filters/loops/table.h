/* Defines every loop, and the table LOOPS of them. */
#pragma once

#include "cpu/filters/loops/edges.h"
#include "cpu/filters/loops/recolor.h"
#include "cpu/filters/loops/remap.h"
#include "cpu/filters/loops/smooth.h"

const filter_loops LOOPS = {
    .recolor = recolor,
    .remap = remap,
    .split_row = split_row,
    .edges = edges,
    .sum_texel_rows = sum_texel_rows,
    .sum_fine_rows = sum_fine_rows,
    .resample_row = resample_row,
    .finish_row = finish_row,
};
