#include "live/position.h"

#include "base/shared.h"
#include "doc/document.h"
#include "ecs/names.h"
#include "show/schedule.h"

typedef struct noting {
    position *self;
    const scrim_world *world;
    const transport *state;
} noting;

static void note_layer(void *context, const tree_entry *entry)
{
    const noting *work = context;
    layer_position noted = {{entry->value}, transport_held(work->world, work->state, (scrim_entity){entry->value})};
    if (noted.held)
        ARRAY_PUSH(work->self->layers, noted);
}

void position_note(position *self, const show_run *run)
{
    const scrim_world *world = show_run_world(run);
    self->snapshot = shared_retain(ecs_run_world_snapshot(world));
    self->timelines.count = self->layers.count = 0;
    self->panic = show_run_is_panicking(run);
    self->armed = show_run_is_armed(run);
    self->landmark = 2 * self->panic + self->armed;
    ARRAY_EACH (line, show_run_scene(run)->timelines) {
        const transport *state = GET(world, *line, transport);
        ARRAY_PUSH(self->timelines, (timeline_position){*line, state->state, state->frame});
        schedule_visit_layers(world, *line, state->frame, state->frame + 1, note_layer, &(noting){self, world, state});
        uint64_t section = (uint64_t)schedule_break_before(world, *line, state->frame + 1).frame;
        self->landmark = ((self->landmark * 31 + state->state) * 31 + state->epoch) * 1000003 + section;
    }
}

json_t *position_to_json(const position *self)
{
    json_t *timelines = json_object(), *layers = json_object();
    ARRAY_EACH (each, self->timelines)
        json_object_set_new(
            timelines, ecs_name_of(self->snapshot, each->line),
            json_pack("{s:s, s:I}", "state", transport_state_names[each->state], "frame", (json_int_t)each->frame));
    ARRAY_EACH (each, self->layers)
        json_object_set_new(layers, ecs_name_of(self->snapshot, each->subject), json_integer(each->held));
    return json_pack("{s:i, s:o, s:o, s:b, s:b}", "scrim", 1, "timelines", timelines, "held", layers, "panic",
                     self->panic, "armed", self->armed);
}

void position_finish(position *self)
{
    ARRAY_FREE(self->timelines);
    ARRAY_FREE(self->layers);
}

static int64_t frames_in(const json_t *json)
{
    return (int64_t)CLAMP(json_number_value(json), -SHOW_LAST_FRAME, SHOW_LAST_FRAME);
}

static void add_timeline_inputs(scrim_entity line, const json_t *json, input_list *inputs)
{
    const char *state = json_string_value(json_object_get(json, "state"));
    bool parked = text_equal(state, transport_state_names[TRANSPORT_PARKED]);
    if (!line.bits || text_equal(state, transport_state_names[TRANSPORT_STOPPED]))
        return;
    /* Seeking while playing goes on playing; one that had ended does so again at once. */
    if (!parked && !text_equal(state, transport_state_names[TRANSPORT_PAUSED]))
        ARRAY_PUSH(*inputs, (show_input){.command = {VERB_PLAY, line}});
    int64_t frame = frames_in(json_object_get(json, "frame"));
    ARRAY_PUSH(*inputs, (show_input){.command = {parked ? VERB_PARK : VERB_SEEK, line, .frame = frame}});
}

void position_inputs(json_t *json, const scrim_world *world, input_list *inputs)
{
    const char *id;
    json_t *value;
    json_object_foreach (json_object_get(json, "timelines"), id, value)
        add_timeline_inputs(ecs_name_find(world, id), value, inputs);
    json_object_foreach (json_object_get(json, "held"), id, value)
        ARRAY_PUSH(*inputs, (show_input){INPUT_HELD, .entity = ecs_name_find(world, id), .ticks = frames_in(value)});
    ARRAY_PUSH(*inputs, (show_input){INPUT_ARM, .on = !json_is_false(json_object_get(json, "armed"))});
    if (json_is_true(json_object_get(json, "panic")))
        ARRAY_PUSH(*inputs, (show_input){INPUT_PANIC, .on = true, .at_once = true});
}

char *position_in_words(const json_t *json, const scrim_world *world)
{
    const json_t *own = json_object_get(json_object_get(json, "timelines"), DOC_ROOT_ID);
    const char *state = json_string_value(json_object_get(own, "state"));
    const int64_t frame = frames_in(json_object_get(own, "frame"));
    if (!state || frame <= 0)
        return NULL;
    const mark last = schedule_cue_before(world, ecs_name_find(world, DOC_ROOT_ID), frame + 1);
    const char *number = last.entity.bits ? GET(world, last.entity, cue)->number : "";
    return text_format("%s on frame %lld%s%s", state, (long long)frame, *number ? ", in cue " : "", number);
}
