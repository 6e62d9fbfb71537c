#include "isf/isf_load.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/shared.h"
#include "media/frame_cache.h"
#include "media/probe.h"
#include "plan/plan.h"
#include "render/shader_check.h"
#include "show/shaders.h"

enum { MOST_FILE_BYTES = 4 << 20 };

bool isf_is_shader_name(const char *name)
{
    return name[0] != '.' && strcasecmp(path_extension(name), ".fs") == 0 && text_is_utf8(name, strlen(name));
}

/* To free(). It need not exist. */
static char *vertex_path(const char *path)
{
    int stem = (int)(path_extension(path) - path);
    char *upper = text_format("%.*s.VS", stem, path);
    if (file_stamp_of(upper).exists)
        return upper;
    free(upper);
    return text_format("%.*s.vs", stem, path);
}

typedef struct loaded_text {
    char *name;
    text_buffer content;
    isf_text text;
} loaded_text;

static bool load_text(const char *path, loaded_text *loaded, scrim_status *status)
{
    loaded->name = text_format(ISF_FOLDER "/%s", path_name(path));
    bool good = file_read(path, MOST_FILE_BYTES, &loaded->content, status);
    loaded->text = (isf_text){loaded->name, loaded->content.data, loaded->content.size};
    return good;
}

isf_file *isf_read(const char *path, scrim_status *status)
{
    char *beside = vertex_path(path);
    bool has_vertex = file_stamp_of(beside).exists;
    loaded_text texts[2] = {0};
    isf_file *file = NULL;
    if (load_text(path, &texts[0], status) && (!has_vertex || load_text(beside, &texts[1], status)))
        file = isf_file_parse(&texts[0].text, has_vertex ? &texts[1].text : NULL, status);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i].name);
        free(texts[i].content.data);
    }
    free(beside);
    return file;
}

static char *import_path(const char *path, const isf_import *import)
{
    char *folder = path_folder(path), *joined = path_join(folder, import->path);
    free(folder);
    return joined;
}

static const picture *first_frame(const asset *source, scrim_status *status)
{
    const picture *pixels = NULL;
    if (source->kind != ASSET_SOUND) {
        frame_cache *frames = frame_cache_create(&(frame_cache_desc){.threads = 1});
        frame_cache_expect(frames, &(frame_need){source}, 1);
        frame_cache_wait(frames, source, 0, INT64_MAX);
        frame_cache_get(frames, source, 0, &pixels);
        frame_cache_destroy(frames);
    }
    if (!pixels)
        status_set(status, "it has no picture that can be decoded");
    return pixels;
}

static bool import_images(const char *path, const isf_file *file, scrim_status *status)
{
    for (uint32_t i = 0; i < file->program->image_count; i++) {
        const isf_import *import = &file->imports[i];
        if (!import->path)
            continue;
        shader_image *image = &file->program->images[i];
        char *joined = import_path(path, import);
        image->source = media_probe(joined, status);
        image->pixels = image->source ? first_frame(image->source, status) : NULL;
        free(joined);
        if (!image->pixels)
            return status_prefix(status, "%s:%d: %s", file->program->fragment.file, import->line, import->path);
    }
    return true;
}

static void finish_attempt(void *block)
{
    shared_release(((isf_attempt *)block)->file);
}

static const void *attempt(const char *path, const char *options, scrim_status *status)
{
    isf_attempt *result = shared_create(sizeof *result, finish_attempt);
    isf_file *file = isf_read(path, status);
    if (file && import_images(path, file, status) && shader_check(file->program, *options, status)) {
        file->program->checked = true;
        result->file = shared_retain(file);
    } else {
        result->failure = shared_attach_text(result, status->message);
    }
    shared_release(file);
    return result;
}

void isf_visit_files(const char *path, void (*visit)(void *context, const char *path), void *context)
{
    visit(context, path);
    char *beside = vertex_path(path);
    if (file_stamp_of(beside).exists)
        visit(context, beside);
    free(beside);
    isf_file *file = isf_read(path, NULL);
    for (uint32_t i = 0; file && i < file->program->image_count; i++) {
        char *image = file->imports[i].path ? import_path(path, &file->imports[i]) : NULL;
        if (image)
            visit(context, image);
        free(image);
    }
    shared_release(file);
}

static void add_to_stamp(void *context, const char *path)
{
    file_stamp *whole = context, part = file_stamp_of(path);
    whole->inode = plan_key(plan_key(plan_key(whole->inode, part.inode), part.modified_ns), part.size);
}

static file_stamp stamp_all(const char *path)
{
    file_stamp whole = file_stamp_of(path);
    isf_visit_files(path, add_to_stamp, &whole);
    return whole;
}

const file_reader isf_reader = {.read = attempt, .stamp = stamp_all, .must_end = true};
