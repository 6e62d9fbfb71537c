#include "files/file_library.h"

#include <assert.h>
#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "files/prober.h"

/* So many files take next to no time, so a small show starts with all of them. */
enum { NEVER_PUT_OFF = 32 };

/* Thousands of files are looked at less often, or that alone would keep a core busy. */
static const int64_t recheck_ns = 500 * NS_PER_MS, recheck_ns_a_file = NS_PER_MS / 2;

typedef struct library_file {
    probe_job job; /* first, so that a job is its file */
    bool busy;     /* the prober has the job */
    bool slow;     /* and that has been reported */
    bool settled;
    bool awaited; /* it is neither settled, slow nor put off */
    const file_reader *reader;
    const void *origin;
    char *key, *name, *options, *path;
    const void *block; /* the last that could be read: a clip whose file vanishes keeps its place on the timeline */
    char *failure;     /* that has been reported */
    ARRAY(file_use *) uses;
} library_file;

struct file_use {
    library_file *file;
    size_t index; /* among its uses */
    file_user user;
};

struct file_library {
    scrim_world *world;
    char *folder;
    bool live;
    bool gathering; /* new files wait for file_library_put_off() */
    prober *workers;
    map files;
    size_t awaited; /* files */
    int64_t next_recheck_ns;
};

file_library *file_library_create(scrim_world *world, const char *folder, bool live)
{
    file_library *self = NEW(file_library);
    *self = (file_library){.world = world, .folder = text_copy(folder), .live = live, .workers = prober_create(live)};
    return self;
}

static void file_free(library_file *file)
{
    assert(!file->uses.count);
    shared_release(file->block);
    shared_release(file->origin);
    ARRAY_FREE(file->uses);
    free(file->failure);
    free(file->key);
    free(file->name);
    free(file->options);
    free(file->path);
    free(file);
}

void file_library_destroy(file_library *self)
{
    for (probe_job *job = prober_destroy(self->workers); job; job = job->next) {
        shared_release(job->block);
        free(job->failure);
    }
    library_file *each;
    for (size_t cursor = 0; (each = map_next(&self->files, &cursor));)
        file_free(each);
    map_finish(&self->files);
    free(self->folder);
    free(self);
}

void file_library_set_wake(file_library *self, void (*wake)(void *context), void *context)
{
    prober_set_wake(self->workers, wake, context);
}

log_level file_library_failure_level(const file_library *self)
{
    return self->live ? LOG_WARNING : LOG_ERROR;
}

static void set_awaited(file_library *self, library_file *file, bool awaited)
{
    self->awaited = self->awaited - file->awaited + awaited;
    file->awaited = awaited;
}

static void submit(file_library *self, library_file *file, probe_turn turn)
{
    file->busy = true;
    file->job.turn = turn;
    set_awaited(self, file, turn == PROBE_NOW);
    prober_submit(self->workers, &file->job);
}

static void drop_if_unused(file_library *self, library_file *file)
{
    if (file->uses.count || file->busy)
        return;
    map_remove(&self->files, file->key);
    file_free(file);
}

static library_file *file_wished(file_library *self, const file_wish *wish)
{
    const char *options = wish->options ? wish->options : "";
    char *key =
        text_format("%p %p %zu %s%s", (const void *)wish->reader, wish->origin, strlen(options), options, wish->name);
    library_file *file = map_get(&self->files, key);
    if (file) {
        free(key);
        return file;
    }
    file = NEW(library_file);
    *file = (library_file){.reader = wish->reader,
                           .origin = shared_retain(wish->origin),
                           .key = key,
                           .name = text_copy(wish->name),
                           .options = text_copy(options),
                           .path = *wish->name ? path_join(self->folder, wish->name) : NULL};
    file->job =
        (probe_job){.reader = file->reader, .path = file->path, .options = file->options, .origin = file->origin};
    map_put(&self->files, key, file);
    if (!self->gathering)
        submit(self, file, PROBE_NOW);
    return file;
}

file_use *file_use_begin(file_library *self, const file_wish *wish, const file_user *user)
{
    library_file *file = file_wished(self, wish);
    file_use *use = NEW(file_use);
    *use = (file_use){file, file->uses.count, *user};
    ARRAY_PUSH(file->uses, use);
    return use;
}

void file_use_end(file_library *self, file_use *use)
{
    if (!use)
        return;
    library_file *file = use->file;
    ARRAY_LAST(file->uses)->index = use->index;
    ARRAY_SWAP_REMOVE(file->uses, use->index);
    free(use);
    drop_if_unused(self, file);
}

const char *file_use_name(const file_use *use)
{
    return use->file->name;
}

bool file_use_matches(const file_use *use, const file_wish *wish)
{
    return use->file->reader == wish->reader && use->file->origin == wish->origin &&
           text_equal(use->file->name, wish->name) &&
           text_equal(use->file->options, wish->options ? wish->options : "");
}

bool file_use_is_settled(const file_use *use)
{
    return use->file->settled;
}

const void *file_use_block(const file_use *use)
{
    return use->file->block;
}

/* Says it once, of the first entity that uses the file. */
static void report(const file_library *self, const library_file *file, log_level level, const char *what,
                   problems *found)
{
    if (!file->uses.count)
        return;
    const file_user *first = &file->uses.items[0]->user;
    ARRAY_EACH (use, file->uses)
        if (strcmp(ecs_name_of(self->world, (*use)->user.entity), ecs_name_of(self->world, first->entity)) < 0)
            first = &(*use)->user;
    const char *id = ecs_name_of(self->world, first->entity), *field = first->field ? first->field : "";
    problems_add(found, level, "%s%s%s%s%s%s%s", id, *id && *field ? "/" : "", field, *id || *field ? ": " : "",
                 file->name, *file->name ? ": " : "", what);
}

static void report_flaw(const file_library *self, const library_file *file, problems *found)
{
    const char *flaw = file->block && file->reader->flaw ? file->reader->flaw(file->block) : NULL;
    if (flaw)
        report(self, file, LOG_WARNING, flaw, found);
}

static void report_slow(const file_library *self, const library_file *file, problems *found)
{
    report(self, file, file_library_failure_level(self), "the file is taking too long to read", found);
}

void file_library_review(const file_library *self, problems *found)
{
    const library_file *each;
    for (size_t cursor = 0; (each = map_next(&self->files, &cursor));) {
        if (each->failure)
            report(self, each, LOG_ERROR, each->failure, found);
        else if (each->slow && !each->settled)
            report_slow(self, each, found);
        report_flaw(self, each, found);
    }
}

static void take_block(file_library *self, library_file *file, problems *found)
{
    shared_release(file->block);
    file->block = file->job.block;
    if (file->job.turn == PROBE_AGAIN)
        problems_add(found, LOG_INFO, "%s changed on disk, and is read again", file->name);
    report_flaw(self, file, found);
}

static bool take_result(file_library *self, library_file *file, problems *found)
{
    probe_job *job = &file->job;
    bool news = job->outcome == PROBE_READ, first = !file->settled;
    set_awaited(self, file, false);
    file->settled = true;
    if (job->outcome == PROBE_FAILED && !text_equal(file->failure, job->failure))
        report(self, file, file_library_failure_level(self), job->failure, found);
    if (job->outcome <= PROBE_FAILED) {
        free(file->failure);
        file->failure = job->failure;
    }
    if (news)
        take_block(self, file, found);
    if (news || first)
        ARRAY_EACH (use, file->uses)
            if ((*use)->user.take)
                (*use)->user.take((*use)->user.context, (*use)->user.entity, found);
    job->block = NULL;
    job->failure = NULL;
    file->busy = false;
    drop_if_unused(self, file);
    return news;
}

static void recheck_files(file_library *self)
{
    library_file *each;
    for (size_t cursor = 0; (each = map_next(&self->files, &cursor));)
        if (each->path && each->settled && !each->busy && clock_now_ns() >= each->job.rest_until_ns)
            submit(self, each, PROBE_AGAIN);
    self->next_recheck_ns = clock_now_ns() + MAX(recheck_ns, (int64_t)self->files.count * recheck_ns_a_file);
}

bool file_library_collect(file_library *self, problems *found)
{
    bool news = false;
    for (probe_job *job = prober_collect(self->workers), *next; job; job = next) {
        next = job->next;
        news |= take_result(self, (library_file *)job, found);
    }
    for (library_file *file; (file = (library_file *)prober_next_overdue(self->workers)); file->slow = true) {
        set_awaited(self, file, false);
        if (!file->slow)
            report_slow(self, file, found);
    }
    if (self->live && clock_now_ns() >= self->next_recheck_ns)
        recheck_files(self);
    return news;
}

void file_library_gather(file_library *self)
{
    self->gathering = true;
}

bool file_library_regather(file_library *self)
{
    probe_job *withdrawn = prober_withdraw_later(self->workers);
    for (probe_job *job = withdrawn; job; job = job->next)
        ((library_file *)job)->busy = false;
    return withdrawn != NULL;
}

typedef struct unread_file {
    library_file *file;
    int64_t can_wait;
} unread_file;

static int compare_unread(const void *a, const void *b)
{
    return COMPARE(((const unread_file *)a)->can_wait, ((const unread_file *)b)->can_wait);
}

void file_library_put_off(file_library *self, file_patience *can_wait, int64_t playhead)
{
    ARRAY(unread_file) unread = {0};
    library_file *file;
    for (size_t cursor = 0; (file = map_next(&self->files, &cursor));) {
        if (file->busy || file->settled)
            continue;
        unread_file each = {file, INT64_MAX};
        ARRAY_EACH (use, file->uses) {
            const int64_t own = can_wait(self->world, (*use)->user.entity, playhead);
            each.can_wait = MIN(each.can_wait, own);
        }
        ARRAY_PUSH(unread, each);
    }
    ARRAY_SORT(unread, compare_unread);
    size_t could_wait = 0;
    ARRAY_EACH (each, unread) {
        could_wait += each->can_wait > 0;
        submit(self, each->file, could_wait > NEVER_PUT_OFF ? PROBE_LATER : PROBE_NOW);
    }
    ARRAY_FREE(unread);
    self->gathering = false;
}

bool file_library_wait(file_library *self, int64_t deadline_ns)
{
    if (self->awaited)
        prober_wait(self->workers, deadline_ns);
    return self->awaited;
}
