/* PASS_PROJECT and PASS_DEPTH. The result of the latter is not for showing: each pixel is a float, 1 / z. */
#pragma once

#include "cpu/passes.h"

void cpu_project(const cpu_pass *job);
void cpu_depth(const cpu_pass *job);
