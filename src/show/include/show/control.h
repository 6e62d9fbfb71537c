/* The components that tie a show to desks and clocks. The ports that they ask for are opened by the module `control`.
 * What DMX and timecode do to the show, and what its status is, are rules of the tick, and are here. */
#pragma once

#include "show/components.h"

enum { DMX_CHANNELS = 512, DMX_LAST_UNIVERSE = 63999 };

typedef struct osc_status {
    const char *host;
    int32_t port;
    scrim_entity timeline;
    double interval;
} osc_status;

typedef enum msc_format { MSC_ANY, MSC_VIDEO, MSC_PROJECTION, MSC_LIGHTING, MSC_SOUND } msc_format;

typedef struct msc {
    const char *port;
    int32_t device, group; /* -1 for any device, and 0 for no group */
    msc_format format;
    const char *list;
    scrim_entity timeline;
} msc;

typedef struct dmx_receiver {
    int32_t port;
} dmx_receiver;
typedef dmx_receiver artnet;
typedef dmx_receiver sacn;

typedef enum dmx_loss { DMX_HOLD, DMX_RELEASE } dmx_loss;

typedef struct dmx_field {
    int32_t universe, channel;
    bool fine;
    const char *address;
    double from, to; /* below -DMX_WIDEST_RANGE if left out */
    dmx_loss lost;
} dmx_field;

#define DMX_WIDEST_RANGE 1e5

typedef struct dmx_cue {
    int32_t universe, channel;
    bool fine;
    scrim_entity cue;
    int32_t threshold;
} dmx_cue;

typedef enum chase_source { CHASE_LTC, CHASE_MTC } chase_source;

typedef struct chase {
    bool enabled, pulldown;
    chase_source source;
    const char *port;
    int32_t channel;
    const char *start; /* null if left out */
    double freewheel, advance;
} chase;

typedef struct cue_timecode {
    const char *at;
} cue_timecode;

/* Whether the `part` that a show gives picks the MIDI port or sound device with that name. */
bool port_name_matches(const char *name, const char *part);

void control_rules_install(scrim_world *world);
