/* The live link on loopback, against a headless `scrim play`. */
#include <fcntl.h>
#include <scrim/link.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "doc/json.h"

#define SHOW "bench_link.scrim"

enum { PATIENCE_MS = 120000, RATE = 60, EDITS = 301 };

typedef struct player {
    pid_t process;
    FILE *log;
    char address[64];
} player;

static void require(bool good, const char *what)
{
    if (good)
        return;
    fprintf(stderr, "%s\n", what);
    exit(EXIT_FAILURE);
}

static player play(int props)
{
    text_buffer text = {0};
    text_add(&text, "{\"scrim\": 1, \"entities\": {\"show\": {\"timeline\": {\"fps\": 60}},"
                    "\"wall\": {\"screen\": {\"resolution\": [64, 64]}}");
    for (int i = 0; i < props; i++)
        text_add_format(&text, ",\"p%d\": {\"prop\": {}, \"transform\": {\"position\": [%d.25, 1.5, -%d.125]}}", i,
                        i % 100, i / 100);
    text_add(&text, "}}");
    require(file_replace(SHOW, text.data, text.size, NULL), "cannot write the show");
    free(text.data);
    file_remove(SHOW ".journal");

    int ends[2];
    require(pipe2(ends, O_CLOEXEC) == 0, "cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    char *words[] = {SCRIM_PROGRAM, "play",   SHOW, "--headless", "--no-sound", "--backend",
                     "cpu",         "--port", "0",  "--osc-port", "0",          NULL};
    player self = {.log = fdopen(ends[0], "r")};
    require(posix_spawn(&self.process, words[0], &actions, NULL, words, environ) == 0, "cannot run scrim");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    for (char line[1024] = ""; !strstr(line, "Ctrl-C"); sscanf(line, "the API is at %63s", self.address))
        require(fgets(line, sizeof line, self.log), line);
    return self;
}

static void stop(const player *self)
{
    kill(self->process, SIGTERM);
    waitpid(self->process, NULL, 0);
    fclose(self->log);
    file_remove(SHOW ".journal");
    file_remove(SHOW);
}

static void settle(scrim_link *link)
{
    scrim_status status;
    require(scrim_link_sync(link, PATIENCE_MS, &status), status.message);
}

static int take_changes(scrim_link *link)
{
    int count = 0;
    for (scrim_link_change each = {.size = sizeof each}; scrim_link_next_change(link, &each);)
        count++;
    return count;
}

static scrim_link *join(const player *show, int props)
{
    scrim_link *link = scrim_link_open(&(scrim_link_desc){sizeof(scrim_link_desc), show->address}, NULL);
    settle(link);
    require(take_changes(link) == props + 2, "the peer did not get the whole show");
    return link;
}

static double ms_since(int64_t start_ns)
{
    return (double)(clock_now_ns() - start_ns) / NS_PER_MS;
}

static int compare(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static double median_edit_ms(scrim_link *from, scrim_link *to, bool transient)
{
    double times[EDITS];
    for (int i = 0; i < EDITS; i++) {
        char value[32];
        snprintf(value, sizeof value, "[%d, %d, 0]", i, transient);
        scrim_request_desc how = {sizeof how, .transient = transient};
        int64_t start_ns = clock_now_ns();
        require(scrim_link_set(from, "p0", "transform", "position", value, &how, NULL), "cannot edit");
        while (!take_changes(to))
            require(scrim_link_update(to, PATIENCE_MS, NULL), "the link was lost");
        times[i] = ms_since(start_ns);
        settle(from);
        clock_sleep(2 * NS_PER_MS);
    }
    qsort(times, EDITS, sizeof *times, compare);
    return times[EDITS / 2];
}

typedef struct stream {
    scrim_link *link;
    char **ids;
    int count, frames;
} stream;

static void send_frames(void *context)
{
    stream *self = context;
    scrim_link_transform *poses = memory_zeroed((size_t)self->count * sizeof *poses);
    int64_t start_ns = clock_now_ns();
    for (int frame = 1; frame <= self->frames; frame++) {
        clock_sleep_until(start_ns + frame * NS_PER_SECOND / RATE);
        for (int i = 0; i < self->count; i++)
            poses[i] = (scrim_link_transform){{(float)frame, (float)i}, {0}, {1, 1, 1}};
        require(
            scrim_link_stream_transforms(self->link, (const char *const *)self->ids, poses, (size_t)self->count, NULL),
            "cannot stream");
        scrim_link_update(self->link, 0, NULL);
        take_changes(self->link);
    }
    settle(self->link);
    free(poses);
}

static int64_t dropped_frames(scrim_link *link)
{
    uint64_t ticket = scrim_link_request(link, "status", NULL, NULL, NULL);
    settle(link);
    json_t *status = json_loads(scrim_link_reply(link, ticket, NULL), 0, NULL);
    int64_t dropped = json_integer_value(json_object_get(status, "dropped"));
    json_decref(status);
    return dropped;
}

/* The different frames a second that the second peer reads whole. Each has been in the show's world before that. */
static double streamed_rate(scrim_link *from, scrim_link *to, int count, int frames)
{
    stream sent = {from, memory_zeroed((size_t)count * sizeof(char *)), count, frames};
    for (int i = 0; i < count; i++)
        sent.ids[i] = text_format("p%d", i);
    scrim_link_transform *poses = memory_zeroed((size_t)count * sizeof *poses);
    thread *sending = thread_start("sender", THREAD_NORMAL, send_frames, &sent);
    int seen = 0;
    int64_t first_ns = 0, last_ns = 0;
    for (float frame = 0; frame < (float)frames;) {
        require(scrim_link_update(to, PATIENCE_MS, NULL), "the link was lost");
        if (take_changes(to) != count)
            continue;
        scrim_link_get_transforms(to, (const char *const *)sent.ids, poses, (size_t)count, NULL);
        frame = poses[0].position[0];
        require(poses[count - 1].position[0] == frame, "a frame was torn");
        last_ns = clock_now_ns();
        first_ns = seen++ ? first_ns : last_ns;
    }
    thread_join(sending);
    for (int i = 0; i < count; i++)
        free(sent.ids[i]);
    free(sent.ids);
    free(poses);
    return (seen - 1) * (double)NS_PER_SECOND / (double)MAX(last_ns - first_ns, 1);
}

static const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

int main(int count, char **words)
{
    require(chdir(SCRATCH_FOLDER) == 0, "cannot enter " SCRATCH_FOLDER);
    bool quick = count > 1 && strcmp(words[1], "--quick") == 0;
    int moving = quick ? 200 : 10000, large = quick ? 1000 : 100000;
    printf("| On loopback | Result | Target | |\n|---|--:|--:|---|\n");

    player show = play(moving);
    scrim_link *from = join(&show, moving), *to = join(&show, moving);
    double lasting = median_edit_ms(from, to, false), transient = median_edit_ms(from, to, true);
    printf("| A journalled edit reaches a second peer, median | %.2f ms | 2 ms | %s |\n", lasting,
           verdict(lasting < 2));
    printf("| A transient edit does | %.2f ms | 2 ms | %s |\n", transient, verdict(transient < 2));
    int64_t dropped = dropped_frames(to);
    double rate = streamed_rate(from, to, moving, quick ? RATE / 2 : 5 * RATE);
    dropped = dropped_frames(to) - dropped;
    printf("| %d transforms sent at %d Hz reach a second peer at | %.1f Hz | %d Hz, within 1%% | %s |\n", moving, RATE,
           rate, RATE, verdict(rate >= 0.99 * RATE));
    printf("| Frames that the show drops meanwhile | %lld | 0 | %s |\n", (long long)dropped, verdict(!dropped));
    scrim_link_close(from);
    scrim_link_close(to);
    stop(&show);

    show = play(large);
    for (int i = 0; i < 2; i++) {
        int64_t start_ns = clock_now_ns();
        scrim_link *late = join(&show, large);
        double ms = ms_since(start_ns);
        printf("| %s peer joins %d entities and takes their records | %.0f ms | 1000 ms | %s |\n",
               i ? "A later" : "The first", large, ms, verdict(ms < 1000));
        scrim_link_close(late);
    }
    stop(&show);
    return 0;
}
