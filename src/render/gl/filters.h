/* The passes of plan/filters.h. */
#pragma once

#include "gl/passes.h"

void gl_recolor(const gl_pass *job);
void gl_smooth(const gl_pass *job);
void gl_edges(const gl_pass *job);
void gl_remap(const gl_pass *job);
