/* Users' shaders as OpenGL programs. */
#pragma once

#include "gl/device.h"
#include "plan/shader.h"

/* Builds it on first use, and keeps it until another version of its file comes, so that a layer which returns costs no
 * compiling. If the driver refuses it, that is logged once and it is 0. */
GLuint gl_user_program(gl_device *gl, const shader *source);
void gl_user_programs_forget(gl_device *gl);
