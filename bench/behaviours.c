/* What 10,000 behaviours add to a tick. */
#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "base/shared.h"
#include "ecs/timing.h"
#include "edit/project.h"
#include "show/run.h"

enum { BEHAVIOURS = 10000, ROUNDS = 5, FPS = 30 };

typedef struct trial {
    const char *name;
    int behaviours;
    bool waiting; /* they have all been triggered */
    bool hears_dmx;
    double target_microseconds; /* 0 for none */
} trial;

static json_t *trigger_numbered(int number, const char **name)
{
    static const char *const triggers[][2] = {
        {"when.frame", "{\"frame\": 9000000}"},  {"when.cue", "{}"},  {"when.parked", "{}"},
        {"when.done", "{\"behaviour\": \"0\"}"}, {"when.midi", "{}"}, {"when.osc", "{\"address\": \"/x\"}"},
        {"when.hours", "{\"open\": \"Sun\"}"},   {"when.dmx", "{}"}};
    const char *const *chosen = triggers[number % COUNT_OF(triggers)];
    *name = chosen[0];
    return json_loads(chosen[1], 0, NULL);
}

static show_run *start_show(const trial *of)
{
    json_t *entities = json_pack("{s:{s:{s:i}}}", "show", "timeline", "duration", 10000000);
    for (int i = 0; i < of->behaviours; i++) {
        const char *name = "when.frame";
        json_t *trigger = of->waiting ? json_object() : trigger_numbered(i, &name);
        char *id = text_format("%d", i);
        json_object_set_new(entities, id,
                            json_pack("{s:o, s:{s:i}, s:{}}", name, trigger, "wait", "seconds", 86400, "do.go"));
        free(id);
    }
    json_t *root = json_pack("{s:o}", "entities", entities);
    project *edited = project_create(&(project_desc){0});
    problems found = {0};
    project_read_json(edited, root, &found);
    project_update(edited, &found);
    assert(!found.list.count);
    const scrim_world *snapshot = project_snapshot(edited);
    show_run *run = show_run_create(snapshot);
    shared_release(snapshot);
    project_destroy(edited);
    json_decref(root);
    show_run_tick(run, &(show_input){.command.verb = VERB_PLAY}, 1);
    return run;
}

static double microseconds_per_tick(const trial *of, int ticks)
{
    static const uint8_t levels[512];
    show_run *run = start_show(of);
    show_input inputs[] = {{INPUT_CLOCK},
                           {INPUT_MESSAGE, .heard = message_create(&(message){MESSAGE_DMX, .bytes = levels,
                                                                              .size = sizeof levels, .universe = 1})}};
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = timing_thread_ns();
        for (int i = 0; i < ticks; i++) {
            inputs[0].ticks = (round * ticks + i) / FPS;
            show_run_tick(run, inputs, 1 + of->hears_dmx);
        }
        best = fmin(best, (timing_thread_ns() - start) / ticks / 1000);
    }
    show_input_finish(&inputs[1]);
    show_run_destroy(run);
    return best;
}

int main(int count, char **arguments)
{
    static const trial trials[] = {
        {"No behaviours", 0},
        {"10,000 idle, with eight kinds of trigger", BEHAVIOURS, .target_microseconds = 100},
        {"The same, hearing a DMX universe on each tick", BEHAVIOURS, .hears_dmx = true},
        {"10,000 all waiting", BEHAVIOURS, .waiting = true},
    };
    int ticks = count > 1 && text_equal(arguments[1], "--quick") ? 2 * FPS : 100 * FPS;
    printf("| A tick of a playing show | Result | Target | |\n|---|--:|--:|---|\n");
    for (const trial *each = trials; each < trials + COUNT_OF(trials); each++) {
        double taken = microseconds_per_tick(each, ticks);
        printf("| %s | %.1f µs | ", each->name, taken);
        if (each->target_microseconds > 0)
            printf("%.0f µs | %s |\n", each->target_microseconds,
                   taken <= each->target_microseconds ? "met" : "missed");
        else
            printf("| |\n");
    }
    return 0;
}
