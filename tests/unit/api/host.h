/* A program that uses the public API, for tests. JSON is written with ' for ", and any failure fails the test. */
#pragma once

#include "kit.h"

#include <scrim/scrim.h>

/* A show in memory with a screen "wall" of 4 by 2, after one tick. Of `like`, only `setup`, `context` and `backend`
 * count. */
scrim_show *host_open(scrim_show_desc like);
const char *host_edit(scrim_show *show, const char *name, const char *json, const scrim_edit_desc *how);
/* Gives a command, and ticks. */
void host_do(scrim_show *show, const char *name, const char *argument);
/* The wall's first pixel on the last tick, as 0xRRGGBBAA. */
uint32_t host_pixel(scrim_show *show);

void assert_reads(scrim_show *show, const char *name, const char *id, const char *json);

/* `call` must fail, and say `reason` in a variable named `status`. */
#define assert_refused(call, reason)             \
    do {                                         \
        scrim_status status = {0};               \
        assert_true(!(call));                    \
        assert_int_not_equal(status.code, 0);    \
        assert_contains(status.message, reason); \
    } while (0)
