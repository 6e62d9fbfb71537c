#include "commands.h"

#include "engine/desktop.h"

int command_displays(const options *given)
{
    desktop *place = desktop_open(&(presenter_desc){0}, NULL);
    char *lines = place ? desktop_describe_displays(place) : NULL;
    if (lines && *lines)
        fputs(lines, stdout);
    else
        log_say(&given->log, LOG_INFO, "there is no display");
    free(lines);
    desktop_close(place);
    return EXIT_SUCCESS;
}
