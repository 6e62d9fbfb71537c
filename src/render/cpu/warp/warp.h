#pragma once

#include "cpu/passes.h"

/* PASS_WARP. */
void cpu_warp_draw(const cpu_pass *job);
