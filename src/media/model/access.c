/* Every file that Assimp reads comes through here. */
#include "model/parts.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/path.h"

typedef struct opened {
    struct aiFile file; /* first */
    FILE *stream;
    size_t start, size; /* of what follows any byte order mark */
} opened;

bool model_has_extension(const char *path, const char *extension)
{
    return strcasecmp(path_extension(path), extension) == 0;
}

static size_t read_items(struct aiFile *file, char *into, size_t size, size_t count)
{
    return fread(into, size, count, ((opened *)file)->stream);
}

static size_t tell(struct aiFile *file)
{
    const opened *self = (opened *)file;
    return (size_t)ftello(self->stream) - self->start;
}

static size_t size_of(struct aiFile *file)
{
    return ((opened *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const opened *self = (opened *)file;
    size_t to = offset + (origin == aiOrigin_CUR ? tell(file) : origin == aiOrigin_END ? self->size : 0);
    bool good = to <= self->size && fseeko(self->stream, (off_t)(self->start + to), SEEK_SET) == 0;
    return good ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static FILE *open_stream(const char *path, file_stamp stamp, scrim_status *status)
{
    if (strstr(path, "://") && !stamp.exists) {
        status_set(status, "it is a network address, and only local files are read");
        return NULL;
    }
    if (stamp.exists && !stamp.regular) {
        status_set(status, "it is not an ordinary file");
        return NULL;
    }
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        status_set_errno(status, "cannot read it");
    return stream;
}

/* A glTF names its buffers by URI, so a space may be "%20". The folder that Assimp has put in front is no URI. */
static char *buffer_path(const model_access *self, const char *path)
{
    char *plain = text_copy(path);
    size_t folder = (size_t)(path_name(self->path) - self->path),
           from = strncmp(path, self->path, folder) == 0 ? folder : 0;
    if (file_stamp_of(path).exists)
        return plain;
    char *to = plain + from;
    for (const char *at = path + from; *at; at++) {
        bool escaped = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *to++ = (char)(escaped ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at == '\\' ? '/' : *at);
        at += escaped ? 2 : 0;
    }
    *to = 0;
    return plain;
}

static void note_refusal(model_access *self, const char *path, bool is_main, const scrim_status *why)
{
    if (*self->refusal.message)
        return;
    self->refusal = *why;
    if (!is_main)
        status_set_prefix(&self->refusal, "it needs %s", path_name(path));
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    model_access *self = (model_access *)io->UserData;
    bool is_main = text_equal(path, self->path);
    bool has_buffers = model_has_extension(self->path, ".gltf") || model_has_extension(self->path, ".glb");
    if (*mode != 'r' || !(is_main || has_buffers))
        return NULL;
    scrim_status why;
    char *exact = is_main ? text_copy(path) : buffer_path(self, path);
    file_stamp stamp = file_stamp_of(exact);
    FILE *stream = open_stream(exact, stamp, &why);
    free(exact);
    if (!stream) {
        note_refusal(self, path, is_main, &why);
        return NULL;
    }
    if (!is_main)
        self->refusal = (scrim_status){0}; /* Assimp tries several spellings of a buffer's name */
    char first[3];
    size_t start = is_main && fread(first, 3, 1, stream) && memcmp(first, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    opened *made = NEW(opened);
    *made = (opened){{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
                     stream,
                     start,
                     MAX((size_t)stamp.size, start) - start};
    seek(&made->file, 0, aiOrigin_SET);
    return &made->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    fclose(((opened *)file)->stream);
    free(file);
}

void model_access_init(model_access *self, const char *path)
{
    *self = (model_access){{open_file, close_file, (char *)self}, path};
}
