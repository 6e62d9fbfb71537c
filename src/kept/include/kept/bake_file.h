/* The file of a bake, which docs/physics.md lays out. */
#pragma once

#include "base/text.h"
#include "plan/bake.h"

#define BAKE_MOST_BYTES ((size_t)2 << 30)

/* Appends the header, from all of `head` but its frames; and then each of those. */
void bake_file_begin(text_buffer *file, const bake_data *head);
void bake_file_add(text_buffer *file, const physics_frame *frame);

/* Takes any bytes, and leaves the buffer empty. Null, with the cause, if they are not a whole and sound bake. */
const bake_data *bake_file_parse(text_buffer *file, scrim_status *status);
/* Likewise. A file with a name that kept_file_of() gives must also still hold what it was named for. */
const bake_data *bake_file_read(const char *path, scrim_status *status);
