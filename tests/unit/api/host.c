#include "host.h"

#include <stdlib.h>

scrim_show *host_open(scrim_show_desc like)
{
    scrim_status status;
    scrim_show_desc desc = {sizeof desc, .threads = 1, .setup = like.setup, .context = like.context,
                            .backend = like.backend};
    scrim_show *show = scrim_show_open(&desc, &status);
    if (!show)
        fail_msg("%s", status.message);
    host_edit(show, "merge", "{'wall': {'screen': {'resolution': [4, 2]}}}",
              &(scrim_edit_desc){sizeof(scrim_edit_desc), "host"});
    assert_true(scrim_show_tick(show, NULL));
    return show;
}

const char *host_edit(scrim_show *show, const char *name, const char *json, const scrim_edit_desc *how)
{
    scrim_status status;
    char *text = json ? requoted(json) : NULL;
    const char *reply = scrim_show_edit(show, name, text, how, &status);
    free(text);
    if (!reply)
        fail_msg("%s", status.message);
    return reply;
}

void host_do(scrim_show *show, const char *name, const char *argument)
{
    scrim_status status;
    if (!scrim_show_command(show, name, argument, NULL, &status) || !scrim_show_tick(show, &status))
        fail_msg("%s", status.message);
}

uint32_t host_pixel(scrim_show *show)
{
    scrim_status status;
    uint8_t pixels[4 * 2 * 4] = {0};
    if (!scrim_show_render(show, "wall", pixels, sizeof pixels, &status))
        fail_msg("%s", status.message);
    return (uint32_t)pixels[0] << 24 | (uint32_t)pixels[1] << 16 | (uint32_t)pixels[2] << 8 | pixels[3];
}

void assert_reads(scrim_show *show, const char *name, const char *id, const char *json)
{
    char *wanted = requoted(json);
    const char *text = scrim_show_read(show, name, id, NULL);
    assert_non_null(text);
    assert_string_equal(text, wanted);
    free(wanted);
}
