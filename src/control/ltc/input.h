/* One channel of a sound input, read as LTC. Opening and closing need devices_lock(). */
#pragma once

#include "gate.h"
#include "mailbox.h"

typedef struct ltc_input ltc_input;

/* The first device with `part` in its name and enough channels; for no part, the default one. Channels count from 1. */
ltc_input *ltc_input_open(const char *part, int channel, tally *counts, scrim_status *status);
void ltc_input_close(ltc_input *self); /* accepts null */
const char *ltc_input_name(const ltc_input *self);

/* Posts the readings that have come since the last call. False once the device has stopped giving sound. */
bool ltc_input_drain(ltc_input *self, mailbox *heard);
