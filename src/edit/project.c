#include "edit/project.h"

#include "base/path.h"
#include "base/thread.h"
#include "doc/store.h"
#include "fields/bake_files.h"
#include "fields/clip_files.h"
#include "fields/color_files.h"
#include "fields/image_files.h"
#include "fields/model_files.h"
#include "isf/shader_folder.h"
#include "pushed_follower.h"
#include "rules/chains.h"
#include "rules/rules.h"
#include "show/schedule.h"

/* The fields whose files are read. One that depends on the result of another comes after it. */
static const file_field *const file_fields[] = {
    &clip_media_field,    &model_file_field,  &image_media_field,   &color_config_field,
    &color_palette_field, &color_input_field, &color_display_field, &color_calibration_field,
    &color_effect_field,  &image_file_field,  &bake_file_field,
};

struct project {
    char *path;
    document *doc;
    store *file;
    schedule_indexer *indexer;
    chain_reviewer *chains;
    pushed_follower pushed;
    void (*follow)(void *context);
    void *follower;
    file_library *files;
    int64_t ordered_for;    /* the frame, of the files that are put off */
    shader_folder *shaders; /* null for a show in memory */
    file_follower *followers[COUNT_OF(file_fields)];
};

project *project_create(const project_desc *desc)
{
    project *self = NEW(project);
    self->path = desc->path ? text_copy(desc->path) : NULL;
    char *folder = path_folder(desc->path ? desc->path : "");
    self->doc = rules_document_create(folder);
    scrim_world *world = doc_world(self->doc);
    self->indexer = schedule_indexer_create(world);
    self->chains = chain_reviewer_create(world);
    self->pushed = pushed_follower_start(world);
    self->files = file_library_create(world, folder, desc->live);
    for (size_t i = 0; i < COUNT_OF(file_fields); i++)
        self->followers[i] = file_follower_create(self->files, world, file_fields[i]);
    self->shaders = desc->path ? shader_folder_create(self->doc, self->files, desc->live) : NULL;
    free(folder);
    return self;
}

void project_destroy(project *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < COUNT_OF(file_fields); i++)
        file_follower_destroy(self->followers[i]);
    shader_folder_destroy(self->shaders);
    file_library_destroy(self->files);
    schedule_indexer_destroy(self->indexer);
    chain_reviewer_destroy(self->chains);
    pushed_follower_finish(&self->pushed);
    store_close(self->file);
    doc_destroy(self->doc);
    free(self->path);
    free(self);
}

/* Only on loading: while somebody edits, a behaviour or a routing that is half made is no mistake. */
static bool review(const project *self, bool loaded, problems *found)
{
    if (!loaded)
        return false;
    shader_folder_review(self->shaders, found);
    rules_review(self->doc, found);
    return true;
}

bool project_read(project *self, problems *found)
{
    return review(self, store_read(self->doc, self->path, found), found);
}

bool project_open_for_editing(project *self, problems *found)
{
    self->file = store_open(self->doc, self->path, found);
    return review(self, self->file != NULL, found);
}

bool project_read_json(project *self, json_t *root, problems *found)
{
    doc_load(self->doc, root, found);
    return review(self, true, found);
}

document *project_document(const project *self)
{
    return self->doc;
}

static void follow_file_fields(project *self, problems *found)
{
    for (size_t i = 0; i < COUNT_OF(file_fields); i++)
        file_follower_update(self->followers[i], found);
}

void project_review_chains(project *self, problems *found)
{
    chain_reviewer_update(self->chains, found);
}

bool project_update(project *self, problems *found)
{
    doc_follow_tables(self->doc, found);
    follow_file_fields(self, found);
    shader_folder_update(self->shaders);
    bool news = file_library_collect(self->files, found);
    doc_follow_tables(self->doc, found); /* a shader's may have been replaced */
    follow_file_fields(self, found);     /* what one file says may lead to others */
    pushed_follower_update(&self->pushed);
    schedule_indexer_update(self->indexer);
    project_review_chains(self, found);
    if (self->follow)
        self->follow(self->follower);
    return news;
}

void project_set_follower(project *self, void (*follow)(void *context), void *context)
{
    self->follow = follow;
    self->follower = context;
}

void project_set_wake(project *self, void (*wake)(void *context), void *context)
{
    file_library_set_wake(self->files, wake, context);
}

void project_await_media(project *self, int64_t deadline_ns, problems *found)
{
    project_update(self, found);
    for (bool in_time = true; in_time && file_library_wait(self->files, deadline_ns);) {
        in_time = clock_now_ns() < deadline_ns;
        project_update(self, found);
    }
}

void project_await_opening(project *self, int64_t deadline_ns, problems *found)
{
    file_library_gather(self->files);
    project_update(self, found);
    file_library_put_off(self->files, clip_frames_until_needed, 0);
    project_await_media(self, deadline_ns, found);
}

void project_follow_playhead(project *self, int64_t frame)
{
    if (llabs(frame - self->ordered_for) <= show_ticks_in(doc_world(self->doc), 1))
        return;
    self->ordered_for = frame;
    if (file_library_regather(self->files))
        file_library_put_off(self->files, clip_frames_until_needed, frame);
}

void project_follow_files(project *self, problems *found)
{
    if (self->file)
        store_follow_file(self->file, found);
    shader_folder_follow(self->shaders, found);
    problems of_templates = {0};
    scrim_status status;
    if (!doc_follow_templates(self->doc, &of_templates))
        return;
    if (problems_pass(&of_templates, &status)) {
        problems_add(found, LOG_INFO, "the templates changed on disk, and are reloaded");
        problems_move(&of_templates, found);
    } else {
        problems_add(found, LOG_WARNING, "the templates changed on disk, but the last good ones stay: %s",
                     status.message);
        problems_finish(&of_templates);
    }
}

void project_review(project *self, problems *found)
{
    doc_review(self->doc, found);
    review(self, true, found);
    rules_review_outputs(self->doc, found);
    rules_review_derived(self->doc, found);
    file_library_review(self->files, found);
    for (size_t i = 0; i < COUNT_OF(file_fields); i++)
        file_follower_review(self->followers[i], found);
}

const scrim_world *project_snapshot(project *self)
{
    return ecs_snapshot(doc_world(self->doc));
}

bool project_save(project *self, problems *warnings, scrim_status *status)
{
    return store_save(self->file, warnings, status);
}

bool project_has_unsaved_edits(const project *self)
{
    return store_has_unsaved_edits(self->file);
}
