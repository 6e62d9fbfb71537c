/* Between OSC's bytes and messages. */
#pragma once

#include "show/message.h"

typedef struct osc_part {
    const message *content;
    double due; /* in seconds since 1900, as OSC counts them; 0 for at once */
} osc_part;

typedef ARRAY(osc_part) osc_parts;

/* Fills the empty `parts` with a packet's messages, in order, from bundles of any depth within reason. True and false
 * become 1 and 0, a colour becomes "#rrggbbaa", and what is neither a number nor text is left out. If any of the packet
 * is malformed it returns false, and no message. */
bool osc_packet_read(const uint8_t *bytes, size_t size, osc_parts *parts);
void osc_parts_clear(osc_parts *parts);

/* The bytes of a message, to free(). */
void *osc_packet_write(const message *content, size_t *size);

/* The time now, as a part's `due` counts it. */
double osc_now(void);
