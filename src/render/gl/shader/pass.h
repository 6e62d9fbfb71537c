/* PASS_SHADER, beyond gl_shader_pass(). */
#pragma once

#include "gl/passes.h"

/* Does all that gl_shader_pass() does, except that only one step runs the shader. */
void gl_shader_rehearse(const gl_pass *job, uint32_t step);
