/* Opens a show, washes it in red without changing its file, and writes one frame as a PAM picture.
 *
 *   cc render.c $(pkg-config --cflags --libs scrim) -o render
 *   ./render SHOW FRAME [PLUGIN...] > frame.pam */
#include <scrim/show.h>
#include <stdio.h>
#include <stdlib.h>

static const char wash[] = "{\"wash\": {\"solid\": {\"color\": \"#ff0000\"},"
                           "            \"blend\": {\"opacity\": 0.2, \"z\": 100},"
                           "            \"layer\": {\"duration\": 100000}}}";

static bool write_view(scrim_show *show, scrim_status *status)
{
    int32_t size[2];
    if (!scrim_show_view_size(show, NULL, size, status))
        return false;
    size_t bytes = (size_t)size[0] * (size_t)size[1] * 4;
    void *pixels = malloc(bytes);
    bool good = scrim_show_render(show, NULL, pixels, bytes, status);
    if (good) {
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", size[0], size[1]);
        fwrite(pixels, 1, bytes, stdout);
    }
    free(pixels);
    return good;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: render SHOW FRAME [PLUGIN...]\n");
        return 2;
    }
    scrim_status status;
    scrim_show_desc desc = {.size = sizeof desc, .path = argv[1], .plugins = (const char *const *)argv + 3};
    scrim_show *show = scrim_show_open(&desc, &status);
    bool good = show && scrim_show_edit(show, "merge", wash, NULL, &status) &&
                scrim_show_command(show, "seek", argv[2], NULL, &status) && scrim_show_tick(show, &status) &&
                write_view(show, &status);
    for (const char *warning; (warning = scrim_show_next_warning(show));)
        fprintf(stderr, "warning: %s\n", warning);
    if (!good)
        fprintf(stderr, "%s\n", status.message);
    scrim_show_close(show);
    return good ? 0 : 1;
}
