#include "media/kept_file.h"

#include <fcntl.h>
#include <libavutil/hash.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "libav.h"
#include "media/encoder.h"
#include "model/glb.h"

static const char folder_name[] = "linked";

/* The first half of the SHA-256. */
static char *name_of(const text_buffer *content, const char *extension)
{
    struct AVHashContext *hash = NULL;
    uint8_t hex[2 * AV_HASH_MAX_SIZE + 1];
    av_hash_alloc(&hash, "SHA256");
    av_hash_init(libav_must(hash));
    av_hash_update(hash, (const uint8_t *)content->data, content->size);
    av_hash_final_hex(hash, hex, sizeof hex);
    av_hash_freep(&hash);
    return text_format("%s/%.32s%s", folder_name, (const char *)hex, extension);
}

static bool already_holds(const char *path, const text_buffer *content)
{
    text_buffer found = {0};
    const bool same = file_read(path, content->size, &found, NULL) && found.size == content->size &&
                      memcmp(found.data, content->data, found.size) == 0;
    free(found.data);
    return same;
}

/* Not file_replace(), as two peers may write the same file at once. */
static bool write_whole(const char *path, const text_buffer *content, scrim_status *status)
{
    file_draft draft;
    if (!file_draft_begin(&draft, path, status))
        return false;
    const int descriptor = open(draft.temporary, O_WRONLY | O_CLOEXEC);
    const bool written = (descriptor >= 0 && file_write_all(descriptor, content->data, content->size)) ||
                         status_errno(status, "cannot write %s", path);
    if (descriptor >= 0)
        close(descriptor);
    if (written)
        return file_draft_commit(&draft, status);
    file_draft_discard(&draft);
    return false;
}

static char *keep(const char *show_folder, const text_buffer *content, const char *extension, scrim_status *status)
{
    char *name = name_of(content, extension);
    char *folder = path_join(show_folder, folder_name), *path = path_join(show_folder, name);
    if (already_holds(path, content) || (folder_create(folder, status) && write_whole(path, content, status))) {
        file_sync_folder_of(folder);
    } else {
        free(name);
        name = NULL;
    }
    free(folder);
    free(path);
    return name;
}

char *kept_file_of_picture(const char *show_folder, const picture *pixels, scrim_status *status)
{
    text_buffer png = {0};
    char *name = encoder_png(pixels, &png, status) ? keep(show_folder, &png, ".png", status) : NULL;
    free(png.data);
    return name;
}

char *kept_file_of_mesh(const char *show_folder, const mesh *sealed, scrim_status *status)
{
    text_buffer glb = {0};
    glb_write(sealed, &glb);
    char *name = keep(show_folder, &glb, ".glb", status);
    free(glb.data);
    return name;
}
