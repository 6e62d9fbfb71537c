/* Where each timeline is, and the commands that move it. All of it lives in the run world. */
#pragma once

#include "show/components.h"

typedef enum transport_state {
    TRANSPORT_STOPPED,
    TRANSPORT_PLAYING,
    TRANSPORT_PAUSED,
    TRANSPORT_PARKED,
    TRANSPORT_ENDED,
} transport_state;

extern const char *const transport_state_names[]; /* ending with null */

typedef struct transport {
    transport_state state;
    int64_t frame;         /* that is showing */
    bool at_break;         /* it has parked, and may have been paused since */
    bool unplayed;         /* a seek left it paused here, so the frame is crossed only when it plays */
    scrim_entity standby;  /* the cue that the next GO fires */
    bool endless;          /* it plays on past its end instead of holding or stopping, as a render of a range does */
    bool unbaked;          /* its bakes do nothing, as for the simulation that makes one */
    int64_t guarded_until; /* the first tick on which a GO counts again */
    /* Grows at a seek, a cue that jumps, stop and looping. What was held or begun under another value is void. */
    uint64_t epoch;

    /* What happened on this tick. */
    bool placed; /* a command has chosen the frame, so playing does not add one */
    bool sought; /* and has set the age of the dissolves too */
    bool just_parked;
    int64_t crossed_from, crossed_to; /* the frames that playing, GO or a cue came to or over; the last is excluded */
    scrim_entity called;              /* the cue that was called, if one was */
    /* Where the commands of behaviours left it, before anybody else's. */
    struct {
        uint64_t epoch;
        bool at_break, paused;
    } steered;
} transport;

/* The ticks that a layer has run beyond its timeline. */
typedef struct held {
    int64_t ticks;
    uint64_t epoch;
} held;

typedef enum transport_verb {
    VERB_PLAY,
    VERB_PAUSE,
    VERB_STOP,
    VERB_GO,
    VERB_BACK,         /* parks at the previous break, or with none pauses at frame 0 */
    VERB_SEEK,         /* to `frame` */
    VERB_CUE,          /* fires `cue`, on the cue's own timeline */
    VERB_STANDBY,      /* chooses `cue` for the next GO of its timeline; with none, clears the choice */
    VERB_STANDBY_NEXT, /* moves that choice, or with none the cue after the playhead, on by one cue */
    VERB_STANDBY_PREVIOUS,
    VERB_FOLLOW, /* shows `frame` on this tick, playing, as if no break waited: for chasing a clock */
    VERB_PARK,   /* parks on `frame` */
    VERB_LEAVE,  /* leaves a break if it is at one, and otherwise does nothing */
} transport_verb;

typedef struct transport_command {
    transport_verb verb;
    scrim_entity timeline; /* zero is the show's */
    scrim_entity cue;
    int64_t frame;
    bool unguarded; /* a GO that no hand pressed, which so cannot be a bounce */
} transport_command;

/* A tick is transport_begin(), any commands, then transport_advance(), for each timeline. */
void transport_begin(scrim_world *run, scrim_entity line);
void transport_obey(scrim_world *run, const transport_command *command, int64_t tick_number);
void transport_advance(scrim_world *run, scrim_entity line);
/* Call it after the commands of behaviours, which come first. */
void transport_note_steered(scrim_world *run, scrim_entity line);

/* The cue that is standing by on a timeline. Null also if that one has been deleted or moved to another since. */
const cue *transport_standby(const scrim_world *run, scrim_entity line);

typedef enum go_effect {
    GO_NOTHING,
    GO_CUE,   /* fires the cue that is standing by */
    GO_LEAVE, /* leaves the break that it is at */
    GO_EARLY, /* takes the next break at once */
    GO_PLAY,
} go_effect;

typedef struct go_forecast {
    go_effect effect;
    scrim_entity mark; /* the cue or the break. A break that has been deleted under a parked show is zero */
    int64_t frame;     /* that it leads to */
} go_forecast;

/* What a GO would do now, but for the timeline's guard. */
go_forecast transport_forecast_go(const scrim_world *run, scrim_entity line);

/* Whether the next frame lies beyond a break, so that playing would park or is parked. */
bool transport_is_before_break(scrim_world *run, scrim_entity line);
/* The timeline that a command is for. */
scrim_entity transport_command_timeline(const scrim_world *world, const transport_command *command);
int64_t transport_held(const scrim_world *run, const transport *state, scrim_entity subject);
void transport_set_held(scrim_world *run, const transport *state, scrim_entity subject, int64_t ticks);
