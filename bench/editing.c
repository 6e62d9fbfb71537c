/* What an edit and a frame cost as a show grows, in the code that the two live threads run. Ten layers are active. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/shared.h"
#include "base/thread.h"
#include "edit/operations.h"
#include "show/compose.h"
#include "show/run.h"
#include "show/schedule.h"

enum { ACTIVE = 10, SAMPLES = 1001 };

typedef struct subject {
    project *edited;
    show_run *run;
    composition composed;
    entity_list views;
    frame_needs needs;
    int layers;
} subject;

typedef enum measure { FIELD, START, JOURNALLED, FRAME, LOAD, MEASURES } measure;

static void require(bool good, const char *what)
{
    if (good)
        return;
    fprintf(stderr, "%s\n", what);
    exit(EXIT_FAILURE);
}

static void write_show(const char *path, int layers)
{
    text_buffer text = {0};
    text_add(&text, "{\"scrim\": 1, \"entities\": {\"wall\": {\"screen\": {}}");
    for (int i = 0; i < layers; i++)
        text_add_format(&text,
                        ",\"l%d\": {\"solid\": {}, \"layer\": {\"start\": %d, \"duration\": 3000, \"track\": %d},"
                        "\"route\": {\"to\": \"wall\"}, \"keys\": {\"transform/position/x\": [[0, 0], [3000, 1]]}}",
                        i, i / ACTIVE * 3000, i % ACTIVE);
    text_add(&text, "}}");
    require(file_replace(path, text.data, text.size, NULL), "cannot write the show");
    free(text.data);
}

static subject open_subject(const char *path, int layers, bool journalled)
{
    subject self = {project_create(&(project_desc){.path = path}), .layers = layers};
    problems found = {0};
    require(journalled ? project_open_for_editing(self.edited, &found) : project_read(self.edited, &found), path);
    project_update(self.edited, &found);
    require(!found.list.count, "the show has problems");
    const scrim_world *snapshot = project_snapshot(self.edited);
    self.run = show_run_create(snapshot);
    views_presented(snapshot, &self.views);
    shared_release(snapshot);
    show_input start[] = {{.command.verb = VERB_PLAY}, {.command = {VERB_SEEK, .frame = layers / ACTIVE / 2 * 3000}}};
    show_run_tick(self.run, start, COUNT_OF(start));
    return self;
}

static void close_subject(subject *self)
{
    composition_finish(&self->composed);
    ARRAY_FREE(self->views);
    ARRAY_FREE(self->needs);
    show_run_destroy(self->run);
    project_destroy(self->edited);
}

static void edit(subject *self, int number, const char *component, const char *field, json_t *value)
{
    char id[16];
    snprintf(id, sizeof id, "l%d", number * 7919 % self->layers);
    json_t *merge = json_pack("{s:{s:{s:o}}}", id, component, field, value);
    json_t *reply = operation_apply(self->edited, "merge", merge, &(patch){0}, NULL, NULL);
    require(reply != NULL, "an edit was refused");
    json_decref(reply);
    json_decref(merge);
    project_update(self->edited, &(problems){0});
    const scrim_world *snapshot = project_snapshot(self->edited);
    shared_release(show_run_rebase(self->run, snapshot));
    views_presented(snapshot, &self->views);
    shared_release(snapshot);
}

static void edit_field(subject *self, int number)
{
    edit(self, number, "blend", "opacity", json_real((number + 1.0) / (SAMPLES + 1)));
}

static void edit_start(subject *self, int number)
{
    edit(self, number, "layer", "start", json_integer(number));
}

static void evaluate(subject *self, int number)
{
    (void)number;
    show_run_tick(self->run, NULL, 0);
    self->needs.count = 0;
    scene_list_needs(show_run_scene(self->run), show_run_world(self->run), &self->needs);
    composition_clear(&self->composed);
    compose_view(&self->composed, show_run_world(self->run), show_run_scene(self->run), self->views.items[0]);
    require(self->composed.plan.draws.count == ACTIVE, "the plan lacks layers");
}

static int compare_times(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static double median_microseconds(subject *self, void (*work)(subject *self, int number))
{
    int64_t times[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int64_t start = clock_now_ns();
        work(self, i);
        times[i] = clock_now_ns() - start;
    }
    qsort(times, SAMPLES, sizeof *times, compare_times);
    size_t middle = SAMPLES / 2;
    return (double)times[middle] / 1000;
}

static void measure_show(int layers, double results[MEASURES])
{
    static const char path[] = "bench_editing.scrim";
    write_show(path, layers);
    int64_t start = clock_now_ns();
    subject self = open_subject(path, layers, false);
    results[LOAD] = (double)(clock_now_ns() - start) / 1000 / layers;
    results[FRAME] = median_microseconds(&self, evaluate);
    results[FIELD] = median_microseconds(&self, edit_field);
    results[START] = median_microseconds(&self, edit_start);
    close_subject(&self);
    self = open_subject(path, layers, true);
    results[JOURNALLED] = median_microseconds(&self, edit_field);
    close_subject(&self);
    file_remove(path);
    file_remove("bench_editing.scrim.journal");
}

int main(int count, char **words)
{
    require(chdir(SCRATCH_FOLDER) == 0, "cannot enter " SCRATCH_FOLDER);
    int large = count > 1 && strcmp(words[1], "--quick") == 0 ? 2000 : 100000;
    double few[MEASURES], many[MEASURES];
    measure_show(100, few);
    measure_show(large, many);
    static const char *const names[MEASURES] = {"A one-field edit, to the run world",
                                                "Moving a layer, to the run world",
                                                "A one-field edit, with the journal synced",
                                                "Evaluating a frame of 10 active layers", "Loading, for each layer"};
    printf("| Median, in microseconds | 100 layers | %d layers | Ratio | Target: within 2 times "
           "|\n|---|--:|--:|--:|---|\n",
           large);
    for (int i = 0; i < MEASURES; i++)
        printf("| %s | %.1f | %.1f | %.2f | %s |\n", names[i], few[i], many[i], many[i] / few[i],
               many[i] <= 2 * few[i] ? "met" : "MISSED");
    return 0;
}
