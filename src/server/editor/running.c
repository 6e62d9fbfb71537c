/* What Show mode tells the operator: what GO will do, what is on, and what comes next. */
#include "editor/routes.h"

#include <string.h>

#include "base/shared.h"
#include "ecs/names.h"
#include "show/commands.h"
#include "show/report.h"

enum { MOST_LISTED = 24, MOST_COMING = 8 };

typedef struct line_state {
    scrim_entity line;
    timeline_report report;
} line_state;

typedef struct listed_layer {
    scrim_entity entity;
    int64_t start, ticks;
    bool spawned;
} listed_layer;

typedef ARRAY(listed_layer) listed_layers;

typedef struct running_question {
    scrim_entity line;
    const scrim_world *snapshot;
    ARRAY(line_state) lines;
    timeline_report report;
    go_forecast go;
    listed_layers on;
    size_t on_count;
} running_question;

/* From the top down, and without the old pictures of a dissolve. */
static void take_layers_on(const scene *now, running_question *answer)
{
    const scene_picture *newest = NULL;
    ARRAY_EACH (each, now->pictures)
        newest = each->timeline.bits == answer->line.bits ? each : newest;
    answer->on_count = newest ? newest->layer_count : 0;
    for (size_t i = 0; i < MIN(answer->on_count, MOST_LISTED); i++) {
        const scene_layer *each = &now->layers.items[newest->first_layer + newest->layer_count - 1 - i];
        ARRAY_PUSH(answer->on, (listed_layer){each->entity, each->start, each->ticks, each->spawned != 0});
    }
}

static void ask_running(const show_run *run, engine_counts counts, void *context)
{
    (void)counts;
    running_question *answer = context;
    const scrim_world *world = show_run_world(run);
    answer->snapshot = shared_retain(ecs_run_world_snapshot(world));
    ARRAY_EACH (line, show_run_scene(run)->timelines) {
        line_state each = {*line};
        if (timeline_report_of(world, *line, &each.report))
            ARRAY_PUSH(answer->lines, each);
    }
    timeline_report_of(world, answer->line, &answer->report);
    answer->go = transport_forecast_go(world, answer->line);
    take_layers_on(show_run_scene(run), answer);
}

static double seconds_of(const scrim_world *world, int64_t frames)
{
    return (double)frames / rational_to_double(show_fps(world));
}

static json_t *layers_on_json(const running_question *answer)
{
    const scrim_world *world = answer->snapshot;
    json_t *list = json_array();
    ARRAY_EACH (each, answer->on) {
        const int64_t length = layer_duration(world, each->entity);
        const int64_t past = each->spawned ? each->ticks : answer->report.frame - each->start;
        json_array_append_new(list, json_pack("{s:s, s:f, s:f}", "id", ecs_name_of(world, each->entity), "length",
                                              seconds_of(world, length), "left",
                                              seconds_of(world, MAX(length - past - 1, 0))));
    }
    return list;
}

typedef struct search {
    const scrim_world *world;
    int64_t earliest; /* start that counts */
    listed_layers found;
} search;

static void consider(void *context, const tree_entry *entry)
{
    search *self = context;
    const scrim_entity entity = {entry->value};
    if (entry->number >= self->earliest && GET(self->world, entity, layer)->enabled && GET(self->world, entity, route))
        ARRAY_PUSH(self->found, (listed_layer){entity, entry->number});
}

static int compare_coming(const void *a, const void *b, const void *world)
{
    const listed_layer *first = a, *second = b;
    int order = COMPARE(first->start, second->start);
    order = order ? order : COMPARE(GET(world, second->entity, layer)->track, GET(world, first->entity, layer)->track);
    return order ? order : strcmp(ecs_name_of(world, first->entity), ecs_name_of(world, second->entity));
}

/* With a cue standing by, what is on at that cue; otherwise what starts soonest. */
static json_t *layers_coming_json(const running_question *answer)
{
    const scrim_world *world = answer->snapshot;
    const timeline_report *report = &answer->report;
    const bool jumps = answer->go.effect == GO_CUE, stopped = report->state == TRANSPORT_STOPPED;
    const int64_t from = jumps ? answer->go.frame : stopped ? 0 : report->frame + 1;
    search work = {world, jumps ? INT64_MIN : from};
    /* The window widens, so that a long show costs only its next few layers. */
    for (int64_t span = 1, to = from; work.found.count < MOST_COMING && to < report->duration; span *= 16) {
        work.found.count = 0;
        to = MIN(from + span, report->duration);
        schedule_visit_layers(world, answer->line, from, to, consider, &work);
        if (jumps)
            break;
    }
    memory_sort(work.found.items, work.found.count, sizeof *work.found.items, compare_coming, world);
    json_t *list = json_array();
    for (size_t i = 0; i < MIN(work.found.count, MOST_COMING); i++) {
        const listed_layer *each = &work.found.items[i];
        /* Its seconds count from the last thing that waits for a GO. */
        const mark gate = schedule_break_before(world, answer->line, each->start + 1);
        const bool gated = !jumps && gate.entity.bits && gate.frame >= MAX(from, 1);
        const bool on_go = jumps || (gated ? gate.frame == answer->go.frame : report->state != TRANSPORT_PLAYING);
        json_array_append_new(list,
                              json_pack("{s:s, s:f, s:b, s:s?}", "id", ecs_name_of(world, each->entity), "seconds",
                                        seconds_of(world, MAX(each->start - (gated ? gate.frame : from), 0)),
                                        "after_go", on_go, "break", gated ? ecs_name_of(world, gate.entity) : NULL));
    }
    ARRAY_FREE(work.found);
    return list;
}

static const char *id_or_null(const scrim_world *world, scrim_entity entity)
{
    return entity.bits ? ecs_name_of(world, entity) : NULL;
}

static json_t *go_json(const running_question *answer)
{
    static const char *const effects[] = {
        [GO_NOTHING] = "nothing", [GO_CUE] = "cue", [GO_LEAVE] = "leave", [GO_EARLY] = "early", [GO_PLAY] = "play"};
    return json_pack("{s:s, s:s?, s:I}", "does", effects[answer->go.effect], "id",
                     id_or_null(answer->snapshot, answer->go.mark), "frame", (json_int_t)answer->go.frame);
}

static json_t *timelines_json(const running_question *answer)
{
    json_t *list = json_array();
    ARRAY_EACH (each, answer->lines)
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:I, s:I}", "id", ecs_name_of(answer->snapshot, each->line),
                                        "state", transport_state_names[each->report.state], "frame",
                                        (json_int_t)each->report.frame, "duration", (json_int_t)each->report.duration));
    return list;
}

void editor_route_running(exchange *asked)
{
    scrim_status status;
    const scrim_world *world = engine_snapshot(asked->running);
    running_question answer = {command_timeline(world, exchange_parameter(asked, "timeline"), &status)};
    shared_release(world);
    if (!answer.line.bits) {
        exchange_fail(asked, &status);
        return;
    }
    engine_ask(asked->running, ask_running, &answer);
    json_t *reply = json_pack("{s:o, s:o, s:I, s:o, s:o}", "go", go_json(&answer), "on", layers_on_json(&answer),
                              "on_count", (json_int_t)answer.on_count, "coming", layers_coming_json(&answer),
                              "timelines", timelines_json(&answer));
    ARRAY_FREE(answer.lines);
    ARRAY_FREE(answer.on);
    shared_release(answer.snapshot);
    exchange_reply_json(asked, 200, reply, 0);
}
