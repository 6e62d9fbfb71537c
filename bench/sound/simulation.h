/* A show of one long clip, played on simulated time through the real clock, pacing, planner, mixer and ring. The device
 * and the threads' waking are all that is pretended. Each sample of the clip says where in it it lies. */
#pragma once

#include "doc/document.h"
#include "engine/pace.h"
#include "show/schedule.h"
#include "sound/feeder.h"

enum { SIMULATED_RATE = 48000, SIMULATED_PERIOD = 256 };

/* Since simulation_run() was last called. */
typedef struct simulation_result {
    double lag_seconds, worst_lag_seconds; /* of sound behind its tick: the last, and the furthest from 0 */
    double worst_beat_seconds;             /* how far the time between two ticks has been from a frame */
    int64_t breaks;                        /* callbacks whose sound did not follow on from that of the one before */
} simulation_result;

typedef struct simulation {
    /* These may be changed between runs. */
    double device_error;   /* how much faster than its rate the device runs */
    int64_t jitter_ns;     /* the most by which a callback is late */
    bool device_stalled;   /* it makes no callbacks, and loses the time */
    bool show_stalled;     /* the show thread does not wake */
    bool playing_silently; /* no device is open */

    document *doc;
    schedule_indexer *indexer;
    show_run *run;
    feeder feed;
    pace pacing;
    uint64_t seed;
    int64_t now_ns, tick_ns, ticked_ns, fill_ns, callback_ns;
    double device_ns;               /* when the next callback is due */
    double heard_seconds, heard_ns; /* a place in the clip, and when it was played */
    float last;
    simulation_result result;
} simulation;

/* At 30000/1001 frames a second. */
simulation *simulation_create(void);
void simulation_destroy(simulation *self);
simulation_result simulation_run(simulation *self, double seconds);
