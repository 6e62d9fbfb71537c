#include "windows/display_watch.h"

#include <SDL.h>
#include <stdio.h>
#include <xcb/randr.h>

#include "base/text.h"
#include "engine/desktop.h"

/* A request about a display that has just gone has no reply. With XCB that is all, where Xlib would end the process. */
static void read_edid(const display_watch *self, xcb_randr_output_t port, display *found)
{
    xcb_randr_get_output_property_reply_t *reply = xcb_randr_get_output_property_reply(
        self->connection,
        xcb_randr_get_output_property(self->connection, port, self->edid_atom, XCB_ATOM_ANY, 0, 32, 0, 0), NULL);
    if (reply)
        display_read_edid(found, xcb_randr_get_output_property_data(reply),
                          (size_t)xcb_randr_get_output_property_data_length(reply));
    free(reply);
}

static void add_monitor(display_watch *self, const xcb_randr_monitor_info_t *info)
{
    xcb_get_atom_name_reply_t *name =
        xcb_get_atom_name_reply(self->connection, xcb_get_atom_name(self->connection, info->name), NULL);
    if (name && info->width && info->height) {
        display found = {
            .x = info->x, .y = info->y, .width = info->width, .height = info->height, .main = info->primary};
        snprintf(found.connector, sizeof found.connector, "%.*s", xcb_get_atom_name_name_length(name),
                 xcb_get_atom_name_name(name));
        if (info->nOutput)
            read_edid(self, xcb_randr_monitor_info_outputs(info)[0], &found);
        ARRAY_PUSH(self->displays, found);
    }
    free(name);
}

static void list_by_randr(display_watch *self)
{
    xcb_randr_get_monitors_reply_t *reply =
        xcb_randr_get_monitors_reply(self->connection, xcb_randr_get_monitors(self->connection, self->root, 1), NULL);
    if (!reply)
        return;
    for (xcb_randr_monitor_info_iterator_t each = xcb_randr_get_monitors_monitors_iterator(reply); each.rem;
         xcb_randr_monitor_info_next(&each))
        add_monitor(self, each.data);
    free(reply);
}

/* SDL has only one name for a display, so a place on the desktop stands in for the connector. */
static void list_by_sdl(display_watch *self)
{
    for (int i = 0; i < SDL_GetNumVideoDisplays(); i++) {
        SDL_Rect area;
        if (SDL_GetDisplayBounds(i, &area) != 0)
            continue;
        display found = {.x = area.x, .y = area.y, .width = area.w, .height = area.h, .main = i == 0};
        const char *name = SDL_GetDisplayName(i);
        snprintf(found.monitor, sizeof found.monitor, "%s", name ? name : "");
        snprintf(found.connector, sizeof found.connector, "%.36s@%d,%d", found.monitor, area.x, area.y);
        ARRAY_PUSH(self->displays, found);
    }
}

static void list_displays(display_watch *self)
{
    self->displays.count = 0;
    (self->connection ? list_by_randr : list_by_sdl)(self);
}

static bool has_monitors(xcb_connection_t *connection)
{
    const xcb_query_extension_reply_t *extension = xcb_get_extension_data(connection, &xcb_randr_id);
    if (!extension || !extension->present)
        return false;
    xcb_randr_query_version_reply_t *version =
        xcb_randr_query_version_reply(connection, xcb_randr_query_version(connection, 1, 5), NULL);
    bool has = version && (version->major_version > 1 || version->minor_version >= 5);
    free(version);
    return has;
}

static void connect_to_randr(display_watch *self)
{
    int number = 0;
    xcb_connection_t *connection = xcb_connect(NULL, &number);
    if (xcb_connection_has_error(connection) || !has_monitors(connection)) {
        xcb_disconnect(connection);
        return;
    }
    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(connection));
    for (; number > 0; number--)
        xcb_screen_next(&screens);
    xcb_intern_atom_reply_t *edid = xcb_intern_atom_reply(connection, xcb_intern_atom(connection, 0, 4, "EDID"), NULL);
    self->connection = connection;
    self->root = screens.data->root;
    self->edid_atom = edid ? edid->atom : XCB_ATOM_NONE;
    free(edid);
    xcb_randr_select_input(connection, self->root,
                           XCB_RANDR_NOTIFY_MASK_SCREEN_CHANGE | XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE |
                               XCB_RANDR_NOTIFY_MASK_OUTPUT_CHANGE | XCB_RANDR_NOTIFY_MASK_OUTPUT_PROPERTY);
    /* A monitor that a user defines or deletes is announced only as a change to the root window. */
    xcb_change_window_attributes(connection, self->root, XCB_CW_EVENT_MASK,
                                 &(uint32_t){XCB_EVENT_MASK_STRUCTURE_NOTIFY});
}

void display_watch_open(display_watch *self)
{
    *self = (display_watch){0};
    self->is_x11 = text_equal(SDL_GetCurrentVideoDriver(), "x11");
    if (self->is_x11)
        connect_to_randr(self);
    list_displays(self);
}

void display_watch_close(display_watch *self)
{
    if (self->connection)
        xcb_disconnect(self->connection);
    ARRAY_FREE(self->displays);
}

bool display_watch_update(display_watch *self, bool hinted)
{
    bool changed = hinted;
    for (xcb_generic_event_t *event; self->connection && (event = xcb_poll_for_event(self->connection)); free(event))
        changed |= event->response_type != 0; /* an error of the last listing must not start another */
    if (changed)
        list_displays(self);
    return changed;
}

bool displays_list_x11(display_list *displays)
{
    display_watch now = {0};
    connect_to_randr(&now);
    if (!now.connection)
        return false;
    list_by_randr(&now);
    xcb_disconnect(now.connection);
    ARRAY_FREE(*displays);
    *displays = now.displays;
    return true;
}

char *desktop_describe_displays(const desktop *self)
{
    (void)self; /* it stands for SDL having been started */
    display_watch now;
    display_watch_open(&now);
    text_buffer lines = {0};
    ARRAY_EACH (each, now.displays)
        text_add_format(&lines, "%s\t%s%s%s\t%dx%d%+d%+d%s\n", each->connector, each->monitor,
                        *each->monitor && *each->serial ? " " : "", *each->monitor ? each->serial : "", each->width,
                        each->height, each->x, each->y, each->main ? "\tmain" : "");
    display_watch_close(&now);
    return text_take(&lines);
}
