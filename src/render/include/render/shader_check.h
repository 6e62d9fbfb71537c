/* Trying a user's shader before a show has to draw it. */
#pragma once

#include "base/status.h"
#include "plan/shader.h"

/* Compiles it in an OpenGL context of its own, so the calling thread must have none. A message begins with the file,
 * and the line if the driver gives one. To `rehearse` also draws, as software GL finishes compiling only then:
 * its cache on disk then spares the show's thread most of that work. */
bool shader_check(const shader *program, bool rehearse, scrim_status *status);
