#include "routes.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "media/encoder.h"
#include "rules/pixels.h"
#include "show/commands.h"
#include "show/compose.h"
#include "show/generators.h"
#include "show/report.h"

typedef struct status_question {
    scrim_entity line;
    const scrim_world *snapshot; /* that the report's entities are of */
    bool found, armed, panic;
    timeline_report report;
    engine_counts counts;
} status_question;

static void ask_status(const show_run *run, engine_counts counts, void *context)
{
    status_question *answer = context;
    answer->snapshot = shared_retain(ecs_run_world_snapshot(show_run_world(run)));
    answer->found = timeline_report_of(show_run_world(run), answer->line, &answer->report);
    answer->armed = show_run_is_armed(run);
    answer->panic = show_run_is_panicking(run);
    answer->counts = counts;
}

static json_t *cue_json(const scrim_world *world, scrim_entity entity)
{
    const cue *called = GET(world, entity, cue);
    return called ? json_pack("{s:s, s:s, s:s, s:I}", "id", ecs_name_of(world, entity), "number", called->number,
                              "label", called->label, "frame", (json_int_t)called->frame)
                  : json_null();
}

static json_t *status_json(const status_question *answer)
{
    const timeline_report *report = &answer->report;
    json_t *next_cue = cue_json(answer->snapshot, report->next_cue), *next_break = json_null();
    json_object_set_new(next_cue, "seconds", json_real(report->next_cue_seconds));
    json_object_set_new(next_cue, "standby", json_boolean(report->standing_by));
    if (report->next_break.entity.bits)
        next_break = json_pack("{s:s, s:s, s:I, s:f}", "id", ecs_name_of(answer->snapshot, report->next_break.entity),
                               "label", GET(answer->snapshot, report->next_break.entity, section_break)->label, "frame",
                               (json_int_t)report->next_break.frame, "seconds", report->next_break_seconds);
    return json_pack("{s:s, s:I, s:I, s:I, s:I, s:o, s:o, s:o, s:b, s:b}", "state",
                     transport_state_names[report->state], "frame", (json_int_t)report->frame, "duration",
                     (json_int_t)report->duration, "presented", (json_int_t)answer->counts.presented, "dropped",
                     (json_int_t)answer->counts.dropped, "cue", cue_json(answer->snapshot, report->cue), "next_cue",
                     next_cue, "next_break", next_break, "armed", answer->armed, "panic", answer->panic);
}

json_t *status_of(engine *running, const server_desc *desc, scrim_entity line, scrim_status *failure)
{
    status_question answer = {line};
    engine_ask(running, ask_status, &answer);
    if (!answer.found) { /* it is so new that no tick has had it yet */
        shared_release(answer.snapshot);
        engine_send(running, NULL, 0, true);
        engine_ask(running, ask_status, &answer);
    }
    json_t *status = answer.found ? status_json(&answer) : NULL;
    shared_release(answer.snapshot);
    if (status && desc->add_status)
        desc->add_status(desc->context, status);
    if (!status)
        status_set(failure, "the timeline has just been deleted");
    return status;
}

static void reply_with_status(const exchange *asked, scrim_entity line)
{
    scrim_status failure;
    json_t *status = status_of(asked->running, asked->desc, line, &failure);
    if (status)
        exchange_reply_json(asked, 200, status, 0);
    else
        exchange_fail(asked, &failure);
}

void route_status(exchange *asked)
{
    scrim_status status;
    const scrim_world *world = engine_snapshot(asked->running);
    scrim_entity line = command_timeline(world, exchange_parameter(asked, "timeline"), &status);
    shared_release(world);
    if (line.bits)
        reply_with_status(asked, line);
    else
        exchange_fail(asked, &status);
}

/* Waits until a tick has had the input. False, after replying, if none was found. */
static bool obey(const exchange *asked, ecs_lookup result, show_input *input, const scrim_status *status)
{
    if (result == ECS_FOUND)
        engine_send(asked->running, input, 1, true);
    else
        exchange_refuse(asked, result == ECS_UNKNOWN ? 404 : 400, "%s", status->message);
    return result == ECS_FOUND;
}

void route_command(exchange *asked)
{
    scrim_status status;
    show_input input;
    const scrim_world *world = engine_snapshot(asked->running);
    ecs_lookup result = command_input(world, exchange_part(asked, 0), exchange_part(asked, 1),
                                      exchange_parameter(asked, "timeline"), &input, &status);
    scrim_entity line = result == ECS_FOUND ? transport_command_timeline(world, &input.command) : (scrim_entity){0};
    shared_release(world);
    if (obey(asked, result, &input, &status))
        reply_with_status(asked, line);
}

void route_input(exchange *asked)
{
    json_t *value = asked->body_unread ? exchange_read_json(asked) : json_integer(1);
    if (!value)
        return;
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    json_decref(value);
    scrim_status status;
    show_input input;
    const scrim_world *world = engine_snapshot(asked->running);
    ecs_lookup result =
        generator_input(world, exchange_part(asked, 1), exchange_part(asked, 2), number, &input, &status);
    shared_release(world);
    if (obey(asked, result, &input, &status))
        exchange_reply_json(asked, 200, json_object(), 0);
}

/* Zero unless it is a view. */
static scrim_entity view_named(const exchange *asked, const char *file_name)
{
    static const char extension[] = ".png";
    size_t length = strlen(file_name) - MIN(strlen(file_name), strlen(extension));
    char *id = text_format("%.*s", (int)length, file_name);
    const scrim_world *world = engine_snapshot(asked->running);
    scrim_entity view = text_equal(file_name + length, extension) ? ecs_name_find(world, id) : (scrim_entity){0};
    const bool found = view_size(world, view, (int[2]){0});
    shared_release(world);
    free(id);
    return found ? view : (scrim_entity){0};
}

static bool view_fits(const exchange *asked, scrim_entity view, scrim_status *status)
{
    const scrim_world *world = engine_snapshot(asked->running);
    const bool fits = pixels_view_fits(world, view, status);
    shared_release(world);
    return fits;
}

static void reply_with_view(void *context)
{
    const exchange *asked = context;
    const scrim_entity view = view_named(asked, exchange_part(asked, 1));
    text_buffer png = {0};
    scrim_status status;
    const picture *shown = view_fits(asked, view, &status) ? engine_view(asked->running, view, &status) : NULL;
    if (!view.bits)
        exchange_refuse(asked, 404, "\"%s\" is not the id of a screen, a projector, a camera or an output, with .png",
                        exchange_part(asked, 1));
    else if (shown && encoder_png(shown, &png, &status))
        exchange_reply(asked, 200, "image/png", png.data, png.size);
    else
        exchange_refuse(asked, 500, "%s", status.message);
    shared_release(shown);
    free(png.data);
}

/* Drawing and packing the picture must give way to the show, however often it is asked for. */
void route_view(exchange *asked)
{
    thread_join(thread_start("scrim-picture", THREAD_BACKGROUND, reply_with_view, asked));
}

void route_schema(exchange *asked)
{
    const scrim_world *world = engine_snapshot(asked->running);
    exchange_reply_json(asked, 200, value_schema(world), 4);
    shared_release(world);
}
