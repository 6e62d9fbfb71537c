/* A timeline that follows timecode. Readings come unevenly and at their own rate, so they steer a model of the source's
 * clock, and each tick reads that. */
#include "control/rules.h"

#include <math.h>

#include "base/text.h"
#include "base/thread.h"
#include "show/receipt.h"
#include "show/run.h"
#include "show/schedule.h"

/* A reading this far from the model is a jump, which is believed once the next reading agrees with it. */
#define JUMP_SECONDS 0.1
/* The share of a smaller difference that the model takes up. */
#define STEERING 0.1
/* Longer than the usual wait for a reading. */
#define SILENCE_SECONDS 0.2
/* The timeline steps evenly until it is this far from the middle of the right frame. Above 0.5, so that a source which
 * sits on the edge between two frames does not make it repeat and skip by turns. */
#define SLACK_FRAMES 0.9
/* Being up to this far ahead is cured by waiting, as going back would be a seek. */
enum { MOST_FRAMES_WAITED = 4 };

static const char *check_label(const char *text, const char *field, scrim_status *status)
{
    if (!text || timecode_parse(text, &(timecode){0}))
        return NULL;
    status_set(status, "\"%s\" is not a timecode from \"00:00:00:00\" to \"23:59:59:29\"", text);
    return field;
}

static const char *check_chase(const void *value, scrim_status *status)
{
    return check_label(((const chase *)value)->start, "start", status);
}

static const char *check_cue_timecode(const void *value, scrim_status *status)
{
    return check_label(((const cue_timecode *)value)->at, "at", status);
}

static const scrim_field chase_fields[] = {
    SCRIM_FIELD(chase, enabled, .initial = "true", .live = true, .help = "Switched off, the timeline runs by itself."),
    SCRIM_FIELD(chase, source, .choices = SCRIM_NAMES("ltc", "mtc"), .help = "A sound input, or a MIDI input."),
    SCRIM_FIELD(chase, port, .help = "A part of the input's name. Empty is the default sound input, or any MIDI one."),
    SCRIM_FIELD(chase, channel, .initial = "1", .min = 1, .max = 256, .help = "The sound input's channel with LTC."),
    SCRIM_FIELD(chase, start, .optional = true,
                .help = "The timecode of frame 0. Left out, it is \"00:00:00:00\" unless a cue has a timecode."),
    SCRIM_FIELD(chase, pulldown, .help = "Code of 24 or 30 frames without drop-frame runs at 23.976 or 29.97."),
    SCRIM_FIELD(chase, freewheel, .initial = "1", .max = 86400, .unit = "seconds",
                .help = "How long it plays on through a dropout before it pauses."),
    SCRIM_FIELD(chase, advance, .min = -10, .max = 10, .unit = "seconds", .live = true,
                .help = "Runs ahead of the code, to make up for the delay of a display."),
};

const scrim_component_desc chase_desc =
    SCRIM_COMPONENT(chase, .name = "chase", SCRIM_FIELDS(chase_fields), .check = check_chase,
                    .needs = SCRIM_NAMES("timeline", "scrim.chasing"), .help = "Makes a timeline follow timecode.");

static const scrim_field cue_timecode_fields[] = {
    SCRIM_FIELD(cue_timecode, at, .initial = "\"00:00:00:00\"", .help = "Such as \"02:00:00:00\"."),
};

const scrim_component_desc cue_timecode_desc = SCRIM_COMPONENT(
    cue_timecode, .name = "timecode", SCRIM_FIELDS(cue_timecode_fields), .check = check_cue_timecode,
    .needs = SCRIM_NAMES("cue"), .help = "The timecode at which a cue stands when its timeline chases.");

/* Times are in seconds. */
typedef struct chasing {
    timecode_rate rate;
    bool locked;   /* the source is running, at the tick's clock plus `offset` */
    bool doubting; /* the last reading said `doubted` instead */
    bool standing; /* the last reading said that the source stands at `stand` */
    bool driving;  /* the timeline is playing because of it */
    double offset, doubted, stand, heard_at;
} chasing;

const scrim_component_desc chasing_desc = SCRIM_COMPONENT(chasing, .name = "scrim.chasing", .passing = true);

typedef struct chaser {
    const tick *now;
    scrim_query *marked_cues;
    scrim_entity line;
    chase settings;
    chasing *state;
} chaser;

static bool is_from_source(const chase *settings, const message *heard)
{
    if (heard->kind != MESSAGE_TIMECODE)
        return false;
    if (settings->source == CHASE_MTC)
        return !heard->port && port_name_matches(heard->host, settings->port);
    return heard->port == settings->channel && text_equal(heard->host, settings->port);
}

static void steer(chasing *state, const timecode_reading *reading, bool pulled_down)
{
    double seconds = reading->frames / timecode_fps(reading->rate, pulled_down);
    double at = (double)reading->at_ns / NS_PER_SECOND, offset = seconds - at;
    state->standing = !reading->running;
    if (state->standing) {
        state->stand = seconds;
        state->rate = reading->rate;
        return;
    }
    bool near = state->locked && fabs(offset - state->offset) < JUMP_SECONDS;
    bool confirmed = state->doubting && fabs(offset - state->doubted) < JUMP_SECONDS;
    state->doubting = !near && !confirmed;
    state->doubted = offset;
    if (state->doubting)
        return;
    state->offset = near ? state->offset + STEERING * (offset - state->offset) : offset;
    state->rate = reading->rate;
    state->heard_at = at;
    state->locked = true;
}

/* The frames from one timecode of the show's up to the next one's. */
typedef struct section {
    double seconds_in; /* that the source is past its timecode */
    int64_t first, end;
} section;

static void offer_section(const chaser *self, const char *text, int64_t frame, double seconds, section *best)
{
    timecode label;
    timecode_parse(text, &label);
    timecode_rate rate = self->state->rate;
    double fps = timecode_fps(rate, self->settings.pulldown);
    double past = seconds - (double)timecode_frames(label, rate) / fps;
    past += past < 0 ? (double)timecode_frames((timecode){24}, rate) / fps : 0;
    if (past <= best->seconds_in)
        *best = (section){past, frame, INT64_MAX};
}

/* Its first frame is negative if there is none. The hour before a timecode is its pre-roll, not the end of its day. */
static section section_at(const chaser *self, double seconds)
{
    const scrim_world *world = self->now->public.world;
    section best = {23 * 3600, -1};
    bool any_cue = false;
    for (int pass = 0; pass < 2; pass++) {
        if (pass == 1 && (self->settings.start || !any_cue))
            offer_section(self, self->settings.start ? self->settings.start : "0:0:0:0", 0, seconds, &best);
        for (scrim_run run; scrim_query_next(self->marked_cues, &run);) {
            for (size_t i = 0; i < run.count; i++) {
                const cue *marked = (const cue *)run.arrays[0] + i;
                if (timeline_named(world, marked->timeline).bits != self->line.bits)
                    continue;
                any_cue = true;
                if (pass == 0)
                    offer_section(self, ((const cue_timecode *)run.arrays[1])[i].at, marked->frame, seconds, &best);
                else if (marked->frame > best.first)
                    best.end = MIN(best.end, marked->frame);
            }
        }
    }
    return best;
}

/* Where a time of the source's lies on the timeline. */
typedef struct spot {
    double position; /* in frames and parts of one; negative if it lies nowhere */
    int64_t last;    /* of its section */
} spot;

static spot spot_at(const chaser *self, double seconds)
{
    const scrim_world *world = self->now->public.world;
    section found = section_at(self, seconds);
    double position = (double)found.first + found.seconds_in * rational_to_double(show_fps(world));
    double duration = (double)timeline_duration(world, self->line);
    bool loops = GET(world, self->line, timeline)->end == TIMELINE_LOOP, driving = self->state->driving;
    /* A timeline that is being driven may lag by a frame, and must still come to its section's last, or to its end. */
    bool inside =
        found.first >= 0 && position < (double)found.end + driving && (position < duration || loops || driving);
    return (spot){!inside ? -1 : loops ? fmod(position, duration) : position, found.end - 1};
}

static void command(const chaser *self, transport_verb verb, int64_t frame)
{
    tick_do(self->now, &(show_input){INPUT_TRANSPORT, true, .command = {verb, self->line, .frame = frame}});
}

static void let_go(const chaser *self)
{
    if (self->state->driving)
        command(self, VERB_PAUSE, 0);
    self->state->driving = false;
}

static void locate(const chaser *self)
{
    self->state->locked = self->state->standing = false;
    let_go(self);
    /* A little late, so that rounding cannot put the start of a frame into the one before. */
    double position = spot_at(self, self->state->stand + 1e-6).position;
    const transport *shown = GET(self->now->public.world, self->line, transport);
    if (position < 0 || (shown->state == TRANSPORT_PAUSED && shown->frame == (int64_t)position))
        return;
    command(self, VERB_PAUSE, 0);
    command(self, VERB_SEEK, (int64_t)position);
}

static void drive(const chaser *self, spot target)
{
    const scrim_world *world = self->now->public.world;
    int64_t shown = GET(world, self->line, transport)->frame, frame = (int64_t)target.position;
    bool loops = GET(world, self->line, timeline)->end == TIMELINE_LOOP;
    int64_t duration = timeline_duration(world, self->line);
    double behind = target.position - ((double)shown + 1.5); /* if it stepped on by one */
    behind = loops ? remainder(behind, (double)duration) : behind;
    if (self->state->driving && fabs(behind) <= SLACK_FRAMES)
        frame = loops ? (shown + 1) % duration : shown + 1;
    else if (self->state->driving && behind < 0 && behind > -MOST_FRAMES_WAITED)
        frame = shown;
    command(self, VERB_FOLLOW, MIN(frame, target.last));
    self->state->driving = true;
}

static void follow_source(const chaser *self)
{
    chasing *state = self->state;
    ARRAY_EACH (heard, *self->now->heard) {
        if (!is_from_source(&self->settings, *heard))
            continue;
        steer(state, &(*heard)->reading, self->settings.pulldown);
        receipt_note_taken(*heard, self->line);
    }

    double clock = (double)self->now->due_ns / NS_PER_SECOND;
    double silence = state->locked ? clock - state->heard_at : INFINITY;
    if (state->standing && silence > SILENCE_SECONDS)
        locate(self);
    if (silence > MAX(self->settings.freewheel, SILENCE_SECONDS))
        state->locked = false;

    /* What a system commands is obeyed on the next tick. */
    double ahead = self->now->public.seconds + self->settings.advance;
    spot target = state->locked ? spot_at(self, clock + ahead + state->offset) : (spot){-1};
    if (target.position < 0)
        let_go(self);
    else
        drive(self, target);
}

static void chase_timelines(scrim_query *marked_cues, const scrim_tick *public)
{
    const tick *now = (const tick *)public;
    scrim_world *world = public->world;
    ARRAY_EACH (line, show_run_scene(now->run)->timelines) {
        chaser self = {now, marked_cues, *line};
        if (!GET(world, *line, chase) || !LIVE_READ(world, *line, chase, live_key_time(world, *line), &self.settings))
            continue;
        self.state = MODIFY(world, *line, chasing);
        if (self.settings.enabled && show_run_is_armed(now->run))
            follow_source(&self);
        else
            *self.state = (chasing){0};
    }
}

const scrim_system_desc chase_system = {sizeof(scrim_system_desc),
                                        "chase",
                                        {{"cue"}, {"timecode"}, {"scrim.chasing", SCRIM_WRITE | SCRIM_ELSEWHERE}},
                                        chase_timelines};
