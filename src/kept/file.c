#include "kept/file.h"

#include <sha2.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "glb.h"

static const char folder_name[] = "linked";

enum { NAME_DIGITS = 32 }; /* the first half of the SHA-256 */

static char *name_of(const text_buffer *content, const char *extension)
{
    char hex[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data((const uint8_t *)content->data, content->size, hex);
    return text_format("%s/%.*s%s", folder_name, NAME_DIGITS, hex, extension);
}

bool kept_file_is_intact(const char *path, const text_buffer *content)
{
    const char *name = path_name(path), *extension = path_extension(path);
    if (extension - name != NAME_DIGITS || strspn(name, "0123456789abcdef") != NAME_DIGITS || !content->size)
        return true;
    char *expected = name_of(content, extension);
    const bool same = text_equal(path_name(expected), name);
    free(expected);
    return same;
}

static bool already_holds(const char *path, const text_buffer *content)
{
    text_buffer found = {0};
    const bool same = file_read(path, content->size, &found, NULL) && found.size == content->size &&
                      memcmp(found.data, content->data, found.size) == 0;
    free(found.data);
    return same;
}

char *kept_file_of(const char *show_folder, const text_buffer *content, const char *extension, scrim_status *status)
{
    char *name = name_of(content, extension);
    char *folder = path_join(show_folder, folder_name), *path = path_join(show_folder, name);
    /* Two peers may write the same file at once. */
    if (already_holds(path, content) ||
        (folder_create(folder, status) && file_replace_racing(path, content->data, content->size, status))) {
        file_sync_folder_of(folder);
    } else {
        free(name);
        name = NULL;
    }
    free(folder);
    free(path);
    return name;
}

char *kept_file_of_mesh(const char *show_folder, const mesh *sealed, scrim_status *status)
{
    text_buffer glb = {0};
    glb_write(sealed, &glb);
    char *name = kept_file_of(show_folder, &glb, ".glb", status);
    free(glb.data);
    return name;
}

mesh *kept_file_read_mesh(const char *path, scrim_status *status)
{
    text_buffer glb = {0};
    const bool read = file_read(path, UINT32_MAX, &glb, status);
    mesh *found = read ? glb_read(&glb) : NULL;
    if (read && !found)
        status_set(status, "%s is damaged, or is not a mesh that Scrim wrote; only a running show reads other models",
                   path);
    free(glb.data);
    return found;
}
