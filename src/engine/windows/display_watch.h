/* The displays that there are now.
 *
 * On X11 they come from RandR, because SDL gives neither connectors nor serial numbers, and does not notice when
 * displays are rearranged. Elsewhere they come from SDL. */
#pragma once

#include "engine/windows.h"
#include "windows/display.h"

typedef struct display_watch {
    display_list displays;
    bool is_x11;
    struct xcb_connection_t *connection; /* null without RandR 1.5 */
    uint32_t root, edid_atom;
} display_watch;

/* While a desktop is open. */
void display_watch_open(display_watch *self);
void display_watch_close(display_watch *self);
/* Lists the displays again if they may have changed, and says so. `hinted` is that SDL has had a display event. */
bool display_watch_update(display_watch *self, bool hinted);

/* These two replace a list, on any thread. The first needs no open desktop, and is false without X11 and RandR. */
bool displays_list_x11(display_list *displays);
void windows_copy_displays(windows *self, display_list *displays);
