#include "model/parts.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/shared.h"

/* Assimp's log and its last error are its own globals. This lock has no state but theirs. */
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;

/* The glTF reader leaves out such triangles and says so only in its log, which would make a hole nobody is told of. */
static void hear_log(const char *message, char *bad_indices)
{
    if (strstr(message, "out-of-range indices"))
        *bad_indices = true;
}

static struct aiPropertyStore *create_settings(void)
{
    static const char *const unwanted[] = {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                           AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
                                           AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        aiSetImportPropertyInteger(settings, unwanted[i], 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION /* later versions would turn the model, as flattening does */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1);
#endif
    return settings;
}

/* It may quote the file, so only plain characters are passed on. */
static void explain(const char *error, scrim_status *status)
{
    if (!*error || strstr(error, "No suitable reader")) {
        status_set(status, "it is damaged, or not the kind of model that its name says");
        return;
    }
    char plain[200] = "";
    for (size_t i = 0; i < sizeof plain - 1 && error[i] && error[i] != '\n'; i++)
        plain[i] = (char)(error[i] >= ' ' && error[i] <= '~' ? error[i] : '?');
    status_set(status, "it cannot be read as a model: %s", plain);
}

static const struct aiScene *import_scene(const char *path, scrim_status *status)
{
    model_access access;
    model_access_init(&access, path);
    char bad_indices = false;
    const struct aiLogStream listener = {hear_log, &bad_indices};
    pthread_mutex_lock(&assimp_lock);
    aiAttachLogStream(&listener);
    struct aiPropertyStore *settings = create_settings();
    const struct aiScene *scene = aiImportFileExWithProperties(
        path, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &access.io, settings);
    if (bad_indices)
        status_set(status, "some of its triangles use vertices that it does not have");
    else if (!scene && *access.refusal.message)
        status_set(status, "%s", access.refusal.message);
    else if (!scene)
        explain(aiGetErrorString(), status);
    aiReleasePropertyStore(settings);
    aiDetachLogStream(&listener);
    pthread_mutex_unlock(&assimp_lock);
    if (scene && bad_indices)
        aiReleaseImport(scene);
    return bad_indices ? NULL : scene;
}

mesh *model_import(const char *path, const model_choices *choices, scrim_status *status)
{
    const struct aiScene *scene = import_scene(path, status);
    if (!scene)
        return NULL;
    mesh *loose = model_flatten(scene, choices, status);
    aiReleaseImport(scene);
    mesh *merged = loose ? mesh_merged(loose, status) : NULL;
    shared_release(loose);
    return merged;
}

/* Assimp knows some forty formats, and few of their readers have had the wear that these have. */
static bool is_known_kind(const char *path, scrim_status *status)
{
    return model_has_extension(path, ".obj") || model_has_extension(path, ".gltf") ||
           model_has_extension(path, ".glb") || model_has_extension(path, ".fbx") ||
           status_fail(status, "a model must be an .obj, .gltf, .glb or .fbx file");
}

const mesh *model_file_read(const char *path, const model_choices *choices, scrim_status *status)
{
    mesh *read = is_known_kind(path, status) ? model_import_apart(path, choices, status) : NULL;
    if (read && mesh_seal(read, status))
        return read;
    shared_release(read);
    return NULL;
}

file_stamp model_file_stamp(const char *path)
{
    file_stamp stamp = file_stamp_of(path);
    if (!stamp.exists || !model_has_extension(path, ".gltf"))
        return stamp;
    char *buffer = text_format("%.*s.bin", (int)(path_extension(path) - path), path);
    file_stamp beside = file_stamp_of(buffer);
    free(buffer);
    stamp.modified_ns = stamp.modified_ns > beside.modified_ns ? stamp.modified_ns : beside.modified_ns;
    stamp.size += beside.size;
    stamp.inode = stamp.inode * 31 + beside.inode + (uint64_t)beside.modified_ns;
    return stamp;
}
