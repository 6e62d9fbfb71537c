#include "windows/display.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { EDID_BYTES = 128, FIRST_DESCRIPTOR = 54, DESCRIPTOR_BYTES = 18, TAG_SERIAL = 0xff, TAG_NAME = 0xfc };

static void read_descriptor_text(const uint8_t *descriptor, char *text)
{
    size_t length = 0;
    for (const uint8_t *at = descriptor + 5; at < descriptor + DESCRIPTOR_BYTES && *at >= ' ' && *at <= '~'; at++)
        if (length || *at != ' ')
            text[length++] = (char)*at;
    while (length && text[length - 1] == ' ')
        length--;
    text[length] = 0;
}

void display_read_edid(display *self, const uint8_t *edid, size_t size)
{
    static const uint8_t header[] = {0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0}, no_timing[3] = {0};
    if (size < EDID_BYTES || memcmp(edid, header, sizeof header) != 0)
        return;
    for (const uint8_t *each = edid + FIRST_DESCRIPTOR; each + DESCRIPTOR_BYTES < edid + EDID_BYTES;
         each += DESCRIPTOR_BYTES)
        if (memcmp(each, no_timing, sizeof no_timing) == 0 && (each[3] == TAG_NAME || each[3] == TAG_SERIAL))
            read_descriptor_text(each, each[3] == TAG_NAME ? self->monitor : self->serial);
    const uint32_t number = edid[12] | edid[13] << 8 | edid[14] << 16 | (uint32_t)edid[15] << 24;
    if (!*self->serial && number)
        snprintf(self->serial, sizeof self->serial, "%lu", (unsigned long)number);
}

static bool is_monitor(const display *self, const char *name)
{
    const size_t length = strlen(self->monitor);
    if (!length || strncasecmp(name, self->monitor, length) != 0)
        return false;
    return !name[length] || (*self->serial && name[length] == ' ' && strcasecmp(name + length + 1, self->serial) == 0);
}

static const display *on_connector(const display_list *displays, const char *connector)
{
    ARRAY_EACH (each, *displays)
        if (strcasecmp(each->connector, connector) == 0)
            return each;
    return NULL;
}

static const display *main_display(const display_list *displays)
{
    ARRAY_EACH (each, *displays)
        if (each->main)
            return each;
    return displays->count ? displays->items : NULL;
}

static void note_twins(const display_list *displays, const char *name, display_memory *memory)
{
    ARRAY_EACH (each, *displays) {
        for (const display *earlier = displays->items; is_monitor(each, name) && earlier < each; earlier++) {
            memory->shared_name |= is_monitor(earlier, name);
            memory->shared_serial |= is_monitor(earlier, name) && text_equal(earlier->serial, each->serial);
        }
    }
}

/* A monitor that has never had a twin may move to another connector, or be replaced by its like. */
static bool is_the_one(const display *self, const display_memory *memory)
{
    if (!memory->shared_name)
        return true;
    if (memory->shared_serial || !*memory->last.serial)
        return text_equal(self->connector, memory->last.connector);
    return text_equal(self->serial, memory->last.serial);
}

static const display *find(const display_list *displays, const char *name, display_memory *memory)
{
    if (!*name)
        return *memory->last.connector ? on_connector(displays, memory->last.connector) : main_display(displays);
    const display *connected = on_connector(displays, name);
    if (connected)
        return connected;
    note_twins(displays, name, memory);
    ARRAY_EACH (each, *displays)
        if (is_monitor(each, name) && is_the_one(each, memory))
            return each;
    return NULL;
}

static void explain(const display_list *displays, const char *name, const display_memory *memory, scrim_status *status)
{
    text_buffer known = {0};
    ARRAY_EACH (each, *displays) {
        text_add_format(&known, "%s\"%s\"", known.data ? ", " : "", each->connector);
        if (*each->monitor)
            text_add_format(&known, " (\"%s%s%s\")", each->monitor, *each->serial ? " " : "", each->serial);
    }
    const char *others = known.data ? known.data : "none";
    if (*memory->last.connector)
        status_set(status, "the display \"%s\" has gone, and the output waits for it",
                   *name ? name : memory->last.connector);
    else if (memory->shared_name)
        status_set(status, "several displays are called \"%s\"; give a connector or add the serial number: %s", name,
                   others);
    else
        status_set(status, "there is no display \"%s\", and the output waits for it; the displays are: %s", name,
                   others);
    free(known.data);
}

const display *display_choose(const display_list *displays, const char *name, display_memory *memory,
                              scrim_status *status)
{
    const display *found = find(displays, name, memory);
    if (found)
        memory->last = *found;
    else if (status)
        explain(displays, name, memory, status);
    return found;
}
