/* Writing binary glTF 2.0. */
#pragma once

#include "base/text.h"
#include "geometry/mesh.h"

/* Appends a file that holds one sealed mesh. The same mesh gives the same bytes. */
void glb_write(const mesh *sealed, text_buffer *file);
/* Null unless it is a file that glb_write() wrote. The mesh is not sealed. */
mesh *glb_read(const text_buffer *file);
