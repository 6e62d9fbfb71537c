#include "media_library.h"

#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/shared.h"
#include "base/thread.h"
#include "ecs/names.h"
#include "show/clip_time.h"
#include "show/schedule.h"

static const int64_t recheck_ns = 500 * NS_PER_MS;

typedef struct media_file {
    probe_job job; /* first, so that a job is its file */
    bool busy;     /* the prober has the job */
    bool slow;     /* and that has been reported */
    char *name;    /* as the show writes it */
    char *path;
    const asset *facts; /* the last that could be read: a file that vanishes keeps its place on the timeline */
    char *failure;      /* that has been reported */
    ARRAY(scrim_entity) users;
} media_file;

typedef struct use {
    media_file *file;
    size_t index; /* among its users */
} use;

struct media_library {
    scrim_world *world;
    char *folder;
    bool live;
    scrim_watch *clips;
    prober *workers;
    map files;
    ARRAY(use) uses; /* by entity index */
    int64_t next_recheck_ns;
};

media_library *media_library_create(scrim_world *world, const char *folder, bool live)
{
    media_library *self = NEW(media_library);
    *self = (media_library){.world = world,
                            .folder = text_copy(folder),
                            .live = live,
                            .clips = scrim_watch_create(world, COMPONENT(clip)),
                            .workers = prober_create(live)};
    return self;
}

static void file_free(media_file *file)
{
    shared_release(file->facts);
    ARRAY_FREE(file->users);
    free(file->failure);
    free(file->name);
    free(file->path);
    free(file);
}

void media_library_destroy(media_library *self)
{
    for (probe_job *job = prober_destroy(self->workers); job; job = job->next) {
        shared_release(job->facts);
        free(job->failure);
    }
    media_file *each;
    for (size_t cursor = 0; (each = map_next(&self->files, &cursor));)
        file_free(each);
    map_finish(&self->files);
    ARRAY_FREE(self->uses);
    scrim_watch_destroy(self->clips);
    free(self->folder);
    free(self);
}

static log_level failure_level(const media_library *self)
{
    return self->live ? LOG_WARNING : LOG_ERROR;
}

static void submit(media_library *self, media_file *file, bool again)
{
    file->busy = true;
    file->job.again = again;
    prober_submit(self->workers, &file->job);
}

static void drop_if_unused(media_library *self, media_file *file)
{
    if (file->users.count || file->busy)
        return;
    map_remove(&self->files, file->name);
    file_free(file);
}

static void check_window(const media_library *self, scrim_entity user, const media_file *file, problems *found)
{
    const clip *played = GET(self->world, user, clip);
    long long last = clip_source_frames(file->facts, show_fps(self->world)) - 1;
    const char *id = ecs_name_of(self->world, user);
    if (file->facts->kind == ASSET_STILL)
        return;
    if (played->in > last)
        problems_add(found, failure_level(self), "%s/clip/in: must be at most %lld, the last frame of %s, not %lld", id,
                     last, file->name, (long long)played->in);
    else if (played->out > last)
        problems_add(found, LOG_WARNING, "%s/clip/out: %lld is past the last frame of %s, so it stops at %lld", id,
                     (long long)played->out, file->name, last);
}

static void give_facts(const media_library *self, scrim_entity user, const media_file *file, problems *found)
{
    const clip_asset *known = GET(self->world, user, clip_asset);
    if (!file || !file->facts) {
        scrim_remove(self->world, user, COMPONENT(clip_asset));
        return;
    }
    if (!known || known->facts != file->facts)
        ecs_type_assign(ecs_type_of(self->world, COMPONENT(clip_asset)), ADD(self->world, user, clip_asset),
                        &(clip_asset){file->facts});
    check_window(self, user, file, found);
}

static void stop_using(media_library *self, use *used)
{
    media_file *file = used->file;
    ARRAY_SWAP_REMOVE(file->users, used->index);
    if (used->index < file->users.count)
        self->uses.items[ecs_entity_index(file->users.items[used->index])].index = used->index;
    *used = (use){0};
    drop_if_unused(self, file);
}

static media_file *file_named(media_library *self, const char *name)
{
    media_file *file = map_get(&self->files, name);
    if (file)
        return file;
    file = NEW(media_file);
    file->name = text_copy(name);
    file->job.path = file->path = path_join(self->folder, name);
    map_put(&self->files, file->name, file);
    submit(self, file, false);
    return file;
}

static void follow_clip(media_library *self, scrim_entity user, problems *found)
{
    const clip *played = GET(self->world, user, clip);
    ARRAY_RESERVE(self->uses, (size_t)ecs_entity_index(user) + 1);
    use *used = &self->uses.items[ecs_entity_index(user)];
    if (used->file && !(played && text_equal(played->media, used->file->name)))
        stop_using(self, used);
    if (played && !*played->media) {
        problems_add(found, failure_level(self), "%s/clip/media: it names no file", ecs_name_of(self->world, user));
    } else if (played && !used->file) {
        media_file *file = file_named(self, played->media);
        *used = (use){file, file->users.count};
        ARRAY_PUSH(file->users, user);
    }
    give_facts(self, user, used->file, found);
}

/* Says it once, of the first clip that uses the file. */
static void report(const media_library *self, const media_file *file, log_level level, const char *what,
                   problems *found)
{
    if (!file->users.count)
        return;
    const char *first = ecs_name_of(self->world, file->users.items[0]);
    ARRAY_EACH (user, file->users)
        if (strcmp(ecs_name_of(self->world, *user), first) < 0)
            first = ecs_name_of(self->world, *user);
    problems_add(found, level, "%s/clip/media: %s: %s", first, file->name, what);
}

static void report_flaws(const media_library *self, const media_file *file, problems *found)
{
    if (file->facts->shortfall)
        report(self, file, LOG_WARNING, file->facts->shortfall, found);
    if (file->facts->hdr)
        report(self, file, LOG_WARNING, "it is HDR (PQ or HLG), and will look flat until it is converted to SDR",
               found);
}

static bool take_result(media_library *self, media_file *file, problems *found)
{
    probe_job *job = &file->job;
    bool news = job->outcome == PROBE_READ;
    if (job->outcome == PROBE_FAILED && !text_equal(file->failure, job->failure))
        report(self, file, failure_level(self), job->failure, found);
    if (job->outcome <= PROBE_FAILED) {
        free(file->failure);
        file->failure = job->failure;
    }
    if (news) {
        shared_release(file->facts);
        file->facts = job->facts;
        if (job->again)
            problems_add(found, LOG_INFO, "%s changed on disk, and is read again", file->name);
        report_flaws(self, file, found);
        ARRAY_EACH (user, file->users)
            give_facts(self, *user, file, found);
    }
    job->facts = NULL;
    job->failure = NULL;
    file->busy = false;
    drop_if_unused(self, file);
    return news;
}

static void recheck_files(media_library *self)
{
    media_file *each;
    for (size_t cursor = 0; (each = map_next(&self->files, &cursor));)
        if (!each->busy && clock_now_ns() >= each->job.rest_until_ns)
            submit(self, each, true);
    self->next_recheck_ns = clock_now_ns() + recheck_ns;
}

bool media_library_update(media_library *self, problems *found)
{
    for (scrim_entity user; scrim_watch_next(self->clips, &user);)
        follow_clip(self, user, found);
    bool news = false;
    for (probe_job *job = prober_collect(self->workers), *next; job; job = next) {
        next = job->next;
        news |= take_result(self, (media_file *)job, found);
    }
    for (media_file *file; (file = (media_file *)prober_next_overdue(self->workers)); file->slow = true)
        if (!file->slow)
            report(self, file, failure_level(self), "the file is taking too long to read", found);
    if (self->live && clock_now_ns() >= self->next_recheck_ns)
        recheck_files(self);
    return news;
}

prober *media_library_workers(const media_library *self)
{
    return self->workers;
}
