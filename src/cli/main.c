#include "commands.h"

#include "base/process.h"
#include "base/recent.h"
#include "engine/speaker.h"
#include "media/model_file.h"
#include "media/probe.h"
#include "reference/reference.h"

enum { LINES_KEPT = 256 };

const char model_process_word[] = "--model-process";

static const command commands[] = {
    {"new", "SHOW [MEDIA...]", "Writes a show with one screen, one output and the media in a row.", 1, SIZE_MAX,
     command_new},
    {"check", "SHOW", "Reports every problem of a show and its media.", 1, 1, command_check},
    {"dump", "SHOW", "Prints a show with every default and template value filled in.", 1, 1, command_dump},
    {"schema", "", "Prints every component and field as JSON.", 0, 0, command_schema},
    {"feedmap", "SHOW ROUTING -o FILE", "Draws a feed or a tiled routing as a template for content.", 2, 2,
     command_feedmap},
    {"calibrate", "SHOW PROJECTOR", "Solves a projector's pose and lens from its points, and saves the show.", 2, 2,
     command_calibrate},
    {"bake", "SHOW", "Simulates the bodies, adds the recording as a layer, and saves the show.", 1, 1, command_bake},
    {"measure", "SHOW [VALUE...]", "Prints what a bake recorded, such as a cable's tension, as CSV.", 1, SIZE_MAX,
     command_measure},
    {"render", "SHOW -o FILE", "Renders as fast as it can.", 1, 1, command_render},
    {"play", "SHOW", "Runs a show live, and serves its API and the editor.", 1, 1, command_play},
    {"edit", "[SHOW]", "Opens the editor on a paused show, which is made if there is none.", 0, 1, command_edit},
    {"pack", "SHOW -o FOLDER", "Gathers a show and all that it uses into one folder that plays anywhere.", 1, 1,
     command_pack},
    {"transcode", "VIDEO... | SHOW", "Makes HAP of videos, or of the clips of a show that would gain from it.", 1,
     SIZE_MAX, command_transcode},
    {"devices", "", "Lists the devices that can play sound.", 0, 0, command_devices},
    {"displays", "", "Lists the displays that an output can fill.", 0, 0, command_displays},
};

static void print_help(FILE *out)
{
    fputs("Scrim is a media server for live shows and installations.\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fputs("\n", out);
        options_print_help(&commands[i], out);
    }
}

static int run(const command *chosen, int count, char **words, options *given)
{
    int result = EXIT_SUCCESS;
    if (!options_parse(chosen, count, words, given))
        result = EXIT_USAGE;
    else if (given->help)
        options_print_help(chosen, stdout);
    else
        result = chosen->run(given);
    options_finish(given);
    return result;
}

int main(int count, char **words)
{
    process_survive_write_errors();
    process_keep_memory_flat();
    media_silence_libraries();
    static recent *volatile logged; /* never freed, as a thread that was left behind may log until the process ends */
    logged = recent_create(LINES_KEPT);
    options given = {.log = log_to_stderr_and(logged), .logged = logged};
    const char *name = count > 1 ? words[1] : NULL;
    if (!name || text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help")) {
        print_help(name ? stdout : stderr);
        return name ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (text_equal(name, "--version")) {
        puts("scrim " SCRIM_VERSION);
        return EXIT_SUCCESS;
    }
    if (text_equal(name, SPEAKER_PROCESS_WORD))
        return speaker_process_main();
    if (text_equal(name, model_process_word))
        return model_process_main(count, words);
    if (text_equal(name, REFERENCE_WORD) && count == 3) {
        scrim_status status;
        const command_list all = {commands, COUNT_OF(commands)};
        return reference_write(all, words[2], &status) ? EXIT_SUCCESS : fail_with(&given, &status);
    }
    text_guess guess = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal(name, commands[i].name))
            return run(&commands[i], count - 2, words + 2, &given);
        text_guess_offer(&guess, commands[i].name);
    }
    return usage_error(&given, "there is no command \"%s\"; the nearest is %s", name, guess.best);
}
