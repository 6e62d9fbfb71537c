#include "editor/media/inspector.h"

#include <civetweb.h>
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/shared.h"
#include "base/thread.h"
#include "doc/paths.h"
#include "editor/media/bounds.h"
#include "media/probe.h"

/* Those who wait hold a thread of the server's, and enough must be left for GO. */
enum { MOST_WORKING = 2, MOST_PRESENT = 16, ASSETS_KEPT = 32, ANSWERS_KEPT = 1024 };

typedef struct memo {
    char *key, *path, *version;
    const void *block;
} memo;

/* Shared blocks by key, with the one that was used last at the end. */
typedef ARRAY(memo) memos;

typedef struct answer {
    const char *type;
    size_t size;
    char body[];
} answer;

struct inspector {
    monitor guard;
    int working, present;
    memos assets, answers;
};

inspector *inspector_create(void)
{
    inspector *self = NEW(inspector);
    monitor_init(&self->guard);
    return self;
}

static memo take_out(memos *kept, size_t index)
{
    const memo taken = kept->items[index];
    memmove(&kept->items[index], &kept->items[index + 1], (--kept->count - index) * sizeof taken);
    return taken;
}

static void forget(memos *kept, size_t index)
{
    const memo gone = take_out(kept, index);
    shared_release(gone.block);
    free(gone.key);
    free(gone.path);
    free(gone.version);
}

static void keep_at_most(memos *kept, size_t most)
{
    while (kept->count > most)
        forget(kept, 0);
}

void inspector_destroy(inspector *self)
{
    keep_at_most(&self->assets, 0);
    keep_at_most(&self->answers, 0);
    ARRAY_FREE(self->assets);
    ARRAY_FREE(self->answers);
    monitor_finish(&self->guard);
    free(self);
}

static const void *recall(inspector *self, memos *kept, const char *key)
{
    const void *block = NULL;
    monitor_lock(&self->guard);
    for (size_t i = kept->count; !block && i-- > 0;) {
        if (text_equal(kept->items[i].key, key)) {
            const memo found = take_out(kept, i);
            ARRAY_PUSH(*kept, found);
            block = shared_retain(found.block);
        }
    }
    monitor_unlock(&self->guard);
    return block;
}

/* Nobody will ask again for what was made of an older version of the file. */
static void remember(const inspection *work, memos *kept, size_t most, const char *key, const void *block)
{
    inspector *self = work->owner;
    monitor_lock(&self->guard);
    for (size_t i = kept->count; i-- > 0;)
        if (text_equal(kept->items[i].path, work->path) && !text_equal(kept->items[i].version, work->version))
            forget(kept, i);
    ARRAY_PUSH(*kept, (memo){text_copy(key), text_copy(work->path), text_copy(work->version), shared_retain(block)});
    keep_at_most(kept, most);
    monitor_unlock(&self->guard);
}

const asset *inspection_asset(inspection *work)
{
    inspector *self = work->owner;
    const asset *found = recall(self, &self->assets, work->version);
    if (!found && (found = media_probe(work->path, &work->status)))
        remember(work, &self->assets, ASSETS_KEPT, work->version, found);
    return found;
}

static bool take_turn(inspector *self)
{
    monitor_lock(&self->guard);
    const bool admitted = self->present < MOST_PRESENT;
    self->present += admitted;
    while (admitted && self->working == MOST_WORKING)
        monitor_wait(&self->guard);
    self->working += admitted;
    monitor_unlock(&self->guard);
    return admitted;
}

static void end_turn(inspector *self)
{
    monitor_lock(&self->guard);
    self->present--;
    self->working--;
    monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

typedef struct errand {
    inspection work;
    inspection_job *job;
    const char *key;
    const answer *made;
} errand;

static void run_errand(void *context)
{
    errand *task = context;
    inspection *work = &task->work;
    if (task->job(work)) {
        answer *made = shared_create(sizeof *made + work->body.size, NULL);
        made->type = work->type;
        made->size = work->body.size;
        memcpy(made->body, work->body.data, made->size);
        remember(work, &work->owner->answers, ANSWERS_KEPT, task->key, made);
        task->made = made;
    }
    free(work->body.data);
}

static void send_answer(exchange *asked, errand *task)
{
    inspector *self = asked->files;
    char *tag = text_format("\"%" PRIx64 "\"", text_hash(task->key));
    char *headers = text_format("Cache-Control: private, no-cache\r\nETag: %s\r\n", tag);
    if (text_equal(mg_get_header(asked->connection, "If-None-Match"), tag)) {
        mg_printf(asked->connection, "HTTP/1.1 304 Not Modified\r\n%s\r\n", headers);
    } else if (!(task->made = recall(self, &self->answers, task->key)) && !take_turn(self)) {
        exchange_refuse(asked, 503, "too many files are being looked at; ask again in a moment");
    } else {
        if (!task->made) {
            thread_join(thread_start("scrim-inspect", THREAD_BACKGROUND, run_errand, task));
            end_turn(self);
        }
        if (task->made)
            exchange_reply_with(asked, 200, task->made->type, headers, task->made->body, task->made->size);
        else
            exchange_refuse(asked, 422, "%s: %s", exchange_parameter(asked, "path"), task->work.status.message);
    }
    shared_release(task->made);
    free(headers);
    free(tag);
}

typedef struct mention {
    const char *path;
    bool found;
} mention;

static void find_mention(project *edited, void *context)
{
    mention *wanted = context;
    json_t *users = doc_paths(project_document(edited));
    wanted->found = json_object_get(users, wanted->path) != NULL;
    json_decref(users);
}

static bool may_inspect(const exchange *asked, const char *path)
{
    mention wanted = {path, bounds_hold(engine_show_folder(asked->running), path)};
    if (!wanted.found)
        engine_read(asked->running, find_mention, &wanted);
    return wanted.found;
}

void inspector_reply(exchange *asked, const char *question, inspection_job *job, const void *details)
{
    const char *name = exchange_parameter(asked, "path");
    if (!name || !*name) {
        exchange_refuse(asked, 400, "it needs a \"path\"");
        return;
    }
    if (!may_inspect(asked, name)) {
        exchange_refuse(asked, 403, "%s is not in the show's folder, and the show does not name it", name);
        return;
    }
    char *path = path_join(engine_show_folder(asked->running), name);
    const file_stamp stamp = media_stamp(path);
    char *version = text_format("%" PRIx64 " %" PRIx64 " %" PRIx64 " %s", (uint64_t)stamp.modified_ns,
                                (uint64_t)stamp.size, stamp.inode, path);
    char *key = text_format("%s\n%s", question, version);
    if (stamp.exists)
        send_answer(asked, &(errand){{asked->files, path, details, version}, job, key});
    else
        exchange_refuse(asked, 404, "%s is missing", name);
    free(key);
    free(version);
    free(path);
}
