#include "commands.h"

#include "engine/speaker.h"

int command_devices(const options *given)
{
    text_buffer lines = {0};
    scrim_status status;
    if (!speaker_list_devices(&lines, &status))
        return fail_with(given, &status);
    if (lines.data)
        fputs(lines.data, stdout);
    else
        log_say(&given->log, LOG_INFO, "there is no sound device");
    free(lines.data);
    return EXIT_SUCCESS;
}
