/* A desktop's displays, and which of them a name means. Nothing here asks the system. */
#pragma once

#include <stdint.h>

#include "base/memory.h"
#include "base/status.h"

typedef struct display {
    char connector[64];           /* such as "HDMI-1"; no other display has it */
    char monitor[64], serial[16]; /* as the monitor gives them, or empty */
    int x, y, width, height;      /* on the desktop */
    bool main;
} display;

typedef ARRAY(display) display_list;

/* Fills in `monitor` and `serial` from an EDID, if it is one. */
void display_read_edid(display *self, const uint8_t *edid, size_t size);

/* What has been learnt about one name, so that it does not pass to another display when its own has gone. Its zero
 * value knows nothing. */
typedef struct display_memory {
    display last;       /* that was chosen */
    bool shared_name;   /* several displays have had the name at once */
    bool shared_serial; /* and one serial number */
} display_memory;

/* A name is a connector, a monitor's name, or that and its serial number, in any letter case. An empty one is whatever
 * is the main display when it is first chosen. Null, with the reason, if no display is certain to be meant. */
const display *display_choose(const display_list *displays, const char *name, display_memory *memory,
                              scrim_status *status);
