/* Writing binary glTF 2.0. */
#pragma once

#include "base/text.h"
#include "geometry/mesh.h"

/* Appends a file that holds one sealed mesh. The same mesh gives the same bytes. */
void glb_write(const mesh *sealed, text_buffer *file);
