/* The tables of what stands on a timeline. */
#include "show/components.h"

#define FRAMES .max = SHOW_LAST_FRAME, .unit = "frames"
#define ON_TIMELINE(owner) \
    SCRIM_FIELD(owner, timeline, .target = "timeline", .help = "The timeline that it is on; null is the show's own.")

const scrim_component_desc role_desc = {
    .size = sizeof role_desc,
    .name = "role",
    .is_interface = true,
    .exclusive = true,
    .help = "What an entity is, such as a layer, a screen or an effect. It can be only one."};

static const scrim_field timeline_fields[] = {
    SCRIM_FIELD(timeline, fps, .initial = "30", .min = 0.01, .max = 1000, .unit = "frames a second",
                .help = "The show's rate. Other timelines use the show's, whatever they say here."),
    SCRIM_FIELD(timeline, duration, .optional = true, .min = 1, FRAMES,
                .help = "Left out, it lasts until its last layer ends, and past its last break's fade."),
    SCRIM_FIELD(timeline, end, .choices = SCRIM_NAMES("hold", "loop", "stop"), .help = "What it does at its end."),
    SCRIM_FIELD(timeline, guard, .initial = "0.25", .max = 3600, .unit = "seconds",
                .help = "A GO this soon after the last one is ignored."),
    SCRIM_FIELD(timeline, z, .help = "Draws over every timeline with a lower value."),
};

const scrim_component_desc timeline_desc =
    SCRIM_COMPONENT(timeline, .name = "timeline", SCRIM_FIELDS(timeline_fields),
                    .needs = SCRIM_NAMES("scrim.transport", "scrim.dissolves", "mixer"),
                    .help = "A run of frames with its own transport.");

static const scrim_field layer_fields[] = {
    SCRIM_FIELD(layer, track, .help = "Draws over the layers of lower tracks."),
    SCRIM_FIELD(layer, start, .min = -SHOW_LAST_FRAME, FRAMES, .help = "Its first frame on the timeline."),
    SCRIM_FIELD(layer, duration, .optional = true, .min = 1, FRAMES,
                .help = "Left out, a clip's own length; for what has no end, until the next break, or 10 seconds."),
    SCRIM_FIELD(layer, enabled, .initial = "true", .help = "A disabled layer is neither seen nor heard."),
    SCRIM_FIELD(layer, section, .choices = SCRIM_NAMES("normal", "locked"),
                .help = "While the show is parked a normal layer runs on, and a locked one stands still."),
    SCRIM_FIELD(layer, label, .help = "A name for people."),
    SCRIM_FIELD(layer, color, .meaning = SCRIM_COLOR, .optional = true, .help = "Marks it in an editor."),
    ON_TIMELINE(layer),
};

const scrim_component_desc layer_desc =
    SCRIM_COMPONENT(layer, .name = "layer", SCRIM_FIELDS(layer_fields), .implements = SCRIM_ROLES({"role"}),
                    .help = "Gives an entity its time on a timeline.");

static const scrim_field break_fields[] = {
    SCRIM_FIELD(section_break, frame, FRAMES, .help = "Playback parks just before this frame, until GO."),
    SCRIM_FIELD(section_break, fade, FRAMES, .help = "The length of the dissolve that GO starts."),
    SCRIM_FIELD(section_break, label, .help = "A name for people."),
    ON_TIMELINE(section_break),
};

const scrim_component_desc section_break_desc =
    SCRIM_COMPONENT(section_break, .name = "break", SCRIM_FIELDS(break_fields), .help = "A place to wait for GO.");

static const scrim_field cue_fields[] = {
    SCRIM_FIELD(cue, number, .unique = true, .help = "What a desk calls it, such as \"1.5\". It is text."),
    SCRIM_FIELD(cue, frame, FRAMES, .help = "Where it goes."),
    SCRIM_FIELD(cue, fade, .optional = true, FRAMES,
                .help = "The length of its dissolve. Left out, that of a break there, or none."),
    SCRIM_FIELD(cue, label, .help = "A name for people."),
    ON_TIMELINE(cue),
};

const scrim_component_desc cue_desc =
    SCRIM_COMPONENT(cue, .name = "cue", SCRIM_FIELDS(cue_fields), .help = "A frame that can be called by number.");

static const scrim_field keys_fields[] = {
    {.size = sizeof(scrim_field),
     .name = "",
     .bytes = sizeof(scrim_list),
     .type = SCRIM_LIST,
     .meaning = ECS_CURVES,
     .help = "For each \"component/field\", a list of [frame, value] or [frame, value, ease]."},
};

const scrim_component_desc keys_desc =
    SCRIM_COMPONENT(keys, .name = "keys", SCRIM_FIELDS(keys_fields), .help = "Keyframes for the entity's live fields.");

static const scrim_field panic_fields[] = {
    SCRIM_FIELD(panic, seconds, .initial = "1", .max = 3600, .unit = "seconds", .help = "The fade, in and out."),
    SCRIM_FIELD(panic, timeline, .target = "timeline", .help = "A holding timeline to show; null is black."),
};

const scrim_component_desc panic_desc =
    SCRIM_COMPONENT(panic, .name = "panic", SCRIM_FIELDS(panic_fields), .help = "What the panic command does.");
