/* Software OpenGL loads each part of each uniform again for every few pixels, which can cost more than all the rest of
 * a shader. The same values come nearly free from the vertex stage, as flat inputs. */
#pragma once

#include "base/text.h"

/* Rewrites two texts, which have no comments, preprocessor lines or version, so that the fragment stage's first plain
 * uniforms are relayed to it by the vertex stage. They are set by the same names. Appends to the two buffers. */
void gl_relay_uniforms(const char *vertex, const char *fragment, text_buffer *new_vertex, text_buffer *new_fragment);
