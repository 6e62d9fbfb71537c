/* Importing in a process of its own, which writes a `reply` and then the mesh's arrays to its standard output. */
#include "model/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/headroom.h"
#include "base/memory.h"
#include "base/sanitizers.h"
#include "base/shared.h"

enum { MOST_CPU_SECONDS = 120, ARRAYS = 4, WORDS = 6 };
enum { VERTEX_BYTES = 32, TRIANGLE_BYTES = 48 }; /* with its share of the tree for rays */

#pragma weak model_process_word

typedef struct reply {
    uint32_t vertex_count, triangle_count; /* zeros after a failure */
    uint32_t has_uvs;
    scrim_status status;
} reply;

typedef struct span {
    void *bytes;
    size_t size;
} span;

static void list_arrays(const mesh *of, span arrays[ARRAYS])
{
    arrays[0] = (span){of->positions, of->vertex_count * sizeof *of->positions};
    arrays[1] = (span){of->normals, of->vertex_count * sizeof *of->normals};
    arrays[2] = (span){of->uvs, of->vertex_count * sizeof *of->uvs};
    arrays[3] = (span){of->triangles, of->triangle_count * sizeof *of->triangles};
}

static void limit_self(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "scrim-model");
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS});
#if !ADDRESSES_SANITIZED && !THREADS_SANITIZED /* which map terabytes */
    rlim_t half_of_memory = (rlim_t)sysconf(_SC_PHYS_PAGES) * (rlim_t)sysconf(_SC_PAGESIZE) / 2;
    setrlimit(RLIMIT_DATA, &(struct rlimit){half_of_memory, half_of_memory});
#endif
}

int model_process_main(int count, char **words)
{
    if (count != WORDS)
        return EXIT_FAILURE;
    limit_self();
    reply said = {0};
    const model_choices choices = {strtod(words[3], NULL), *words[4], words[5]};
    const mesh *read = model_import(words[2], &choices, &said.status);
    span arrays[ARRAYS] = {0};
    if (read) {
        said = (reply){read->vertex_count, read->triangle_count, read->has_uvs};
        list_arrays(read, arrays);
    }
    bool good = file_write_all(STDOUT_FILENO, &said, sizeof said);
    for (int i = 0; i < ARRAYS; i++)
        good = good && file_write_all(STDOUT_FILENO, arrays[i].bytes, arrays[i].size);
    shared_release(read);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool start(const char *path, const model_choices *choices, int output, pid_t *child, scrim_status *status)
{
    char unit[32], up[2] = {choices->up};
    snprintf(unit, sizeof unit, "%a", choices->metres_per_unit);
    const char *words[WORDS + 1] = {"scrim", model_process_word, path, unit, up, choices->part ? choices->part : ""};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    int error = posix_spawn(child, "/proc/self/exe", &files, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&files);
    errno = error;
    return !error || status_errno(status, "cannot start a process to read it");
}

static bool read_whole(int input, span into)
{
    for (size_t done = 0; done < into.size;) {
        ssize_t got = read(input, (char *)into.bytes + done, into.size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static mesh *receive(int input, scrim_status *status)
{
    status_set(status, "it is damaged or far too large: reading it crashed, or ran out of time or memory");
    reply said;
    if (!read_whole(input, (span){&said, sizeof said}) || said.vertex_count > MESH_MOST_VERTICES ||
        said.triangle_count > MESH_MOST_TRIANGLES)
        return NULL;
    if (!said.triangle_count) {
        status_set(status, "%.*s", (int)sizeof said.status.message, said.status.message);
        return NULL;
    }
    if (!headroom_has((uint64_t)said.vertex_count * VERTEX_BYTES + (uint64_t)said.triangle_count * TRIANGLE_BYTES,
                      status))
        return NULL;
    mesh *self = mesh_create(said.vertex_count, said.triangle_count);
    self->has_uvs = said.has_uvs;
    span arrays[ARRAYS];
    list_arrays(self, arrays);
    for (int i = 0; i < ARRAYS; i++) {
        if (!read_whole(input, arrays[i])) {
            shared_release(self);
            return NULL;
        }
    }
    return self;
}

mesh *model_import_apart(const char *path, const model_choices *choices, scrim_status *status)
{
    if (!model_process_word)
        return model_import(path, choices, status);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        status_set_errno(status, "cannot start a process to read it");
        return NULL;
    }
    pid_t child;
    bool started = start(path, choices, ends[1], &child, status);
    close(ends[1]);
    mesh *read = started ? receive(ends[0], status) : NULL;
    close(ends[0]);
    while (started && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return read;
}
