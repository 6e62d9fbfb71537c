/* Weekly opening hours, as they are written on a door: "Mon-Fri 9am-5:30pm, Sat 22:00-02:00". */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

enum { DAY_MINUTES = 24 * 60, WEEK_MINUTES = 7 * DAY_MINUTES, MOST_SPANS = 32 };

typedef struct hours_span {
    uint8_t days;          /* on which it begins; bit 0 is Monday */
    int16_t from, minutes; /* it may run into the next day */
} hours_span;

typedef struct hours {
    hours_span spans[MOST_SPANS];
    size_t count;
} hours;

bool hours_parse(const char *text, hours *self, scrim_status *status);
/* `minute` counts from when Monday began. */
bool hours_are_open(const hours *self, int minute);
