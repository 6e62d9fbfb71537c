/* What a show asks to have opened. */
#pragma once

#include "gate.h"
#include "show/control.h"

/* How soon an edit is followed. */
enum { WANTS_PERIOD_MS = 100 };

typedef struct port_wish {
    protocol speaks;
    int port;
} port_wish;

typedef struct ltc_wish {
    const char *device;
    int channel;
} ltc_wish;

typedef ARRAY(const char *) name_parts;

/* Its zero value is empty. Nothing is listed twice, and what it points to belongs to the snapshot. */
typedef struct wants {
    const scrim_world *snapshot;
    ARRAY(port_wish) ports;
    ARRAY(int) universes;
    name_parts midi_inputs, midi_outputs;
    ARRAY(ltc_wish) ltc_inputs;
    ARRAY(const msc *) msc_devices;
} wants;

/* Reads the latest snapshot, if it is another. */
void wants_update(wants *self, const control_show *show);
void wants_finish(wants *self);

/* Warns of DMX settings that can have no effect. */
void wants_review(const wants *self, const logger *log);

void name_parts_add(name_parts *parts, const char *part);
