/* Reading OBJ, glTF, GLB and FBX files. Only ordinary local files are opened, and no material or texture. */
#pragma once

#include "base/file.h"
#include "geometry/mesh.h"

/* Its zero value is the whole file, as it describes itself. */
typedef struct model_choices {
    double metres_per_unit;
    char up;          /* 'y' or 'z' */
    const char *part; /* the name of an object, which comes with its children and keeps its place */
} model_choices;

/* A sealed mesh in metres with y up, with every node's transform applied; or null. Any thread may call it. Messages do
 * not name the file. */
const mesh *model_file_read(const char *path, const model_choices *choices, scrim_status *status);
/* Changes with the file, and with the .bin of the same name beside a .gltf. */
file_stamp model_file_stamp(const char *path);

/* A damaged file can crash Assimp, or keep it busy for good. A program that defines `model_process_word`, and calls
 * model_process_main() when that is its first argument, is started again to read each file, and so survives it. Any
 * other reads files itself, one at a time. */
extern const char model_process_word[];
int model_process_main(int count, char **words);
