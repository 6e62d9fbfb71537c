/* What has lately come in, and what came of it. Nothing is kept unless somebody has looked in the last few seconds. */
#pragma once

#include <stdatomic.h>

#include "base/recent.h"
#include "net/address.h"
#include "show/control.h"
#include "show/message.h"

enum { TRAFFIC_KEPT = 1024, TRAFFIC_LISTED_CHANNELS = 12 };

/* What the receiver made of it, before any tick. */
typedef enum sighting_fate { FATE_HEARD, FATE_COMMAND, FATE_MALFORMED } sighting_fate;

typedef struct level_change {
    int channel;
    uint8_t from, to;
} level_change;

/* One message, as a shared block. */
typedef struct sighting {
    const message *heard; /* with a receipt unless it is malformed, which is never settled if it is dropped */
    const char *protocol; /* a constant */
    net_address sender;   /* zero if it did not come straight from the network */
    sighting_fate fate;
    bool dropped;
    const char *reason; /* why it is no command, or null */

    bool is_first; /* of its universe, so that its changes are from 0 */
    size_t change_count;
    level_change changes[TRAFFIC_LISTED_CHANNELS];
} sighting;

typedef struct known_levels {
    int universe;
    uint8_t levels[DMX_CHANNELS];
} known_levels;

/* Its zero value keeps nothing, ever. */
typedef struct traffic {
    recent *kept;
    atomic_llong watched_until_ns, learning_until_ns;

    /* The receiving thread's own. */
    net_address sender; /* of what is being received */
    char *reason;
    ARRAY(sighting *) batch;
    ARRAY(known_levels) universes;
    int64_t timecode_seconds[2]; /* the last that were kept, of MTC and of LTC */
} traffic;

void traffic_init(traffic *self);
void traffic_finish(traffic *self);

/* For any thread. Somebody who is learning a trigger wants every MIDI input opened. */
void traffic_watch(traffic *self, bool learning);
bool traffic_is_learning(const traffic *self);

/* Says why the next message to be noted is no command. */
PRINTF_LIKE(2) void traffic_explain(traffic *self, const char *format, ...);
/* Takes over the message, and returns the one to give to the show in its place. */
const message *traffic_note(traffic *self, const message *heard, bool is_command);
/* Lets readers have what was noted, once it has been sent to the show or dropped. */
void traffic_flush(traffic *self, const char *protocol, bool dropped);
void traffic_note_malformed(traffic *self, const char *protocol, const uint8_t *bytes, size_t size);
