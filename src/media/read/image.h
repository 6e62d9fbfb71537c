/* Files that hold one picture. */
#pragma once

#include "read/input.h"

/* Told from the file's first bytes, or for Targa from its name. Null if it is no still image. */
const AVCodec *image_codec(const input *file, const char *path);
/* Reads the whole file into an empty packet. */
bool image_read(const input *file, AVPacket *packet, scrim_status *status);
