/* Finding out what a media file holds. */
#pragma once

#include "base/file.h"
#include "base/status.h"
#include "plan/asset.h"

/* Reads a local file, or the image sequence that a name such as f%04d.png stands for. The path is never taken for a
 * URL, and the file cannot lead to any other. Returns a shared block, or null with the cause; the message does not
 * repeat the path. It may take as long as reading the file does, and may be called from any thread. */
const asset *media_probe(const char *path, scrim_status *status);
/* Changes when the file does, or any file of the sequence, and not when others in the folder do. A sequence's size
 * is that of all its files. */
file_stamp media_stamp(const char *path);

/* Keeps FFmpeg's own chatter off standard error. It holds for the whole process, so it is for main() to call. */
void media_silence_libraries(void);
