#include "engine/keeper.h"

#include <stdatomic.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/shared.h"
#include "base/thread.h"
#include "live/position.h"

/* A GO is written down at the next look. Time passing can wait longer, which spares a flash disk over months. */
static const int64_t look_ns = 100 * NS_PER_MS, write_ns = NS_PER_SECOND;

struct keeper {
    engine *running;
    char *path;
    logger log;
    thread *worker;
    bell wake;
    atomic_bool closing;

    position now;
    char *written; /* null unless the last try worked */
    uint64_t written_landmark;
    int64_t written_ns, week_seconds;
    bool warned;
};

static char *position_path(const char *show_path)
{
    char *real = path_absolute(show_path), *path = text_format("%s.position", real);
    free(real);
    return path;
}

/* Null with no failure if there is none. */
static json_t *read_position(const char *show_path, scrim_status *status)
{
    char *path = position_path(show_path);
    json_t *json = file_stamp_of(path).exists ? format_read(&format_today, path, "held", status) : NULL;
    free(path);
    return json;
}

void keeper_tell_of_crash(engine *running, const char *show_path, const logger *log)
{
    json_t *json = read_position(show_path, &(scrim_status){0});
    const scrim_world *snapshot = engine_snapshot(running);
    char *place = json ? position_in_words(json, snapshot) : NULL;
    if (place)
        log_say(log, LOG_WARNING, "%s was cut off while %s; with --resume it would have returned there", show_path,
                place);
    free(place);
    shared_release(snapshot);
    json_decref(json);
}

bool keeper_resume(engine *running, const char *show_path, const logger *log)
{
    scrim_status status = {0};
    json_t *json = read_position(show_path, &status);
    if (!json) {
        log_say(log, status.code ? LOG_WARNING : LOG_INFO, "%s starts from its beginning: %s", show_path,
                status.code ? status.message : "there is nothing to resume");
        return false;
    }
    const scrim_world *snapshot = engine_snapshot(running);
    input_list inputs = {0};
    position_inputs(json, snapshot, &inputs);
    engine_send(running, inputs.items, inputs.count, false);
    log_say(log, LOG_INFO, "%s resumes where it was", show_path);
    ARRAY_FREE(inputs);
    shared_release(snapshot);
    json_decref(json);
    return true;
}

static void tell_time(keeper *self)
{
    int64_t now = process_week_seconds();
    if (now != self->week_seconds && engine_send(self->running, &(show_input){INPUT_CLOCK, .ticks = now}, 1, false))
        self->week_seconds = now;
}

static void note(const show_run *run, engine_counts counts, void *context)
{
    (void)counts;
    position_note(context, run);
}

static void write_position(keeper *self)
{
    json_t *json = position_to_json(&self->now);
    char *text = doc_json_text(json, 2);
    json_decref(json);
    scrim_status status;
    const bool is_kept = text_equal(text, self->written) || file_replace(self->path, text, strlen(text), &status);
    if (!is_kept && !self->warned) {
        log_say(&self->log, LOG_WARNING, "the show could not be resumed after a crash: %s", status.message);
        self->warned = true;
    }
    free(self->written);
    self->written = is_kept ? text : NULL;
    if (!is_kept)
        free(text);
    self->written_landmark = self->now.landmark;
    self->written_ns = clock_now_ns();
}

static void work(void *context)
{
    keeper *self = context;
    while (!atomic_load(&self->closing)) {
        tell_time(self);
        engine_ask(self->running, note, &self->now);
        if (!self->written_ns || self->now.landmark != self->written_landmark ||
            clock_now_ns() >= self->written_ns + write_ns)
            write_position(self);
        shared_release(self->now.snapshot);
        bell_wait_until(&self->wake, clock_now_ns() + look_ns);
    }
}

keeper *keeper_create(engine *running, const char *show_path, logger log)
{
    keeper *self = NEW(keeper);
    self->running = running;
    self->path = position_path(show_path);
    self->log = log;
    self->week_seconds = -1;
    bell_init(&self->wake);
    tell_time(self);
    self->worker = thread_start("scrim-keeper", THREAD_BACKGROUND, work, self);
    return self;
}

void keeper_destroy(keeper *self)
{
    if (!self)
        return;
    atomic_store(&self->closing, true);
    bell_ring(&self->wake);
    thread_join(self->worker);
    file_remove(self->path);
    bell_finish(&self->wake);
    position_finish(&self->now);
    free(self->written);
    free(self->path);
    free(self);
}
