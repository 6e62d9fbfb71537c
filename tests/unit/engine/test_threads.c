/* The show thread against a stalled edit thread, and against the allocator. */
#include "kit.h"

#include <stdatomic.h>

#include "base/thread.h"
#include "engine/engine.h"
#include "show/schedule.h"

enum { FPS = 10, STALL_TICKS = 5 * FPS };

/* The linker sends the project's own calls here. */
static _Thread_local size_t allocations;
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size), *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size), *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    allocations++;
    return __real_realloc(block, size);
}

typedef struct sighting {
    int64_t frame;
    int video, keyed;
    size_t allocations;
    bool stale;
} sighting;

typedef struct watcher {
    sighting seen[200];
    atomic_size_t count;
    engine *running;
    bell stalled, released;
} watcher;

static void watch(void *context, const show_run *run, const view_picture *views, size_t count, bool stale)
{
    (void)count;
    watcher *self = context;
    size_t index = atomic_load(&self->count);
    if (index == COUNT_OF(self->seen))
        return;
    const scrim_world *world = show_run_world(run);
    const uint8_t *pixel = views[0].shown->planes[0];
    self->seen[index] =
        (sighting){GET(world, show_root(world), transport)->frame, pixel[0], pixel[1], allocations, stale};
    atomic_store(&self->count, index + 1);
}

/* Red is the number of the video's frame, and green is keyed to be the timeline's. */
static project *open_show(void)
{
    assert_int_equal(
        system("ffmpeg -nostdin -v error -f lavfi -i 'color=s=16x16:r=10:d=20,format=gbrp,geq=r=N:g=0:b=0' "
               "-c:v ffv1 -pix_fmt bgr0 a.mkv"),
        0);
    char *text = requoted("{'scrim': 1, 'entities': {'show': {'timeline': {'fps': 10}},"
                          "'wall': {'screen': {'resolution': [16, 16]}},"
                          "'tiles': {'routing': {'kind': 'tiled', 'screens': ['wall']}},"
                          "'video': {'clip': {'media': 'a.mkv'}, 'route': {'to': 'tiles'}},"
                          "'wash': {'solid': {}, 'layer': {'track': 1, 'duration': 200}, 'blend': {'mode': 'add'},"
                          "'keys': {'solid/color': [[0, [0, 0, 0]], [255, [0, 1, 0]]]}}}}");
    write_text("a.scrim", text);
    free(text);
    project *opened = project_create(&(project_desc){.path = "a.scrim", .live = true});
    problems found = {0};
    assert_true(project_open_for_editing(opened, &found));
    project_await_media(opened, INT64_MAX, &found);
    assert_int_equal(found.list.count, 0);
    return opened;
}

static void stall(project *edited, void *context)
{
    (void)edited;
    watcher *self = context;
    bell_ring(&self->stalled);
    bell_wait(&self->released);
}

static void send_stall(void *context)
{
    engine_edit(((watcher *)context)->running, stall, context);
}

static void read_counts(const show_run *run, engine_counts counts, void *context)
{
    (void)run;
    *(engine_counts *)context = counts;
}

static void video_keys_and_commands_go_on_while_the_edit_thread_stalls_for_five_seconds(void **state)
{
    (void)state;
    static watcher self;
    project *opened = open_show();
    bell_init(&self.stalled);
    bell_init(&self.released);
    self.running = engine_create(opened, &(presenter_desc){0});
    engine_listen(self.running, (engine_listener){.drawn = watch, .context = &self});
    engine_send(self.running, &(show_input){.command.verb = VERB_SEEK}, 1, false);
    engine_start(self.running);
    thread *editor = thread_start("stall", THREAD_NORMAL, send_stall, &self);
    bell_wait(&self.stalled);

    engine_send(self.running, &(show_input){.command.verb = VERB_GO}, 1, true);
    engine_counts before, after;
    engine_ask(self.running, read_counts, &before);
    size_t first = atomic_load(&self.count);
    for (int waits = 0; atomic_load(&self.count) <= first + STALL_TICKS && waits < 3000; waits++)
        clock_sleep(10 * NS_PER_MS);
    engine_ask(self.running, read_counts, &after);
    bell_ring(&self.released);
    thread_join(editor);
    engine_destroy(self.running);
    project_destroy(opened);

    assert_true(after.presented - before.presented >= STALL_TICKS);
    /* A busy machine may skip a tick, or be late with a frame of the video. */
    int exact = 0;
    for (size_t i = first; i <= first + STALL_TICKS; i++) {
        assert_true(self.seen[i].frame > self.seen[i - 1].frame);
        assert_true(self.seen[i].stale || self.seen[i].video == self.seen[i].frame);
        assert_int_equal(self.seen[i].keyed, self.seen[i].frame);
        exact += !self.seen[i].stale;
    }
    assert_true(exact > STALL_TICKS / 2);
    assert_int_equal(self.seen[first + STALL_TICKS].allocations, self.seen[first + FPS].allocations);
    assert_true(self.seen[0].allocations > 0); /* or they are not being counted */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(video_keys_and_commands_go_on_while_the_edit_thread_stalls_for_five_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
