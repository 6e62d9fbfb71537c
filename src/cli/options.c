#include "options.h"

#include <string.h>

#include "base/text.h"
#include "engine/presenter.h"

#define FLAG(member) OPTION_FLAG, offsetof(options, member), ""
#define TEXT(member, value) OPTION_TEXT, offsetof(options, member), value
#define LIST(member, value) OPTION_LIST, offsetof(options, member), value
#define NUMBER(member) OPTION_NUMBER, offsetof(options, member), "N"

static const option all_options[] = {
    {"-o", " render ", TEXT(output, "FILE"), "a video, a .wav, name%04d.png, or - for raw RGBA on standard output"},
    {"-o", " feedmap ", TEXT(output, "FILE"), "an SVG picture, at the size of the canvas"},
    {"-o", " measure ", TEXT(output, "FILE"), "a .csv file, in place of standard output"},
    {"--bake", " measure ", TEXT(bake, "ID"), "by default the only one"},
    {"-o", " pack ", TEXT(output, "FOLDER"), "a new or an empty one"},
    {"-o", " transcode ", TEXT(output, "FILE"), "a .mov; by default NAME.hap.mov beside the video"},
    {"--codec", " transcode ", TEXT(codec, "NAME"), "hap_q; by default hap, or hap_alpha where there is transparency",
     .choices = "hap hap_alpha hap_q"},
    {"--codec", " render ", TEXT(codec, "NAME"), "h264, prores, prores4444, hap, hap_alpha or hap_q",
     .choices = "h264 prores prores4444 hap hap_alpha hap_q"},
    {"--view", " render ", TEXT(view, "ID"), "a screen, a projector, a camera or an output; by default the only one"},
    {"--frames", " bake render ", TEXT(frames, "A:B"), "seek to A, and stop before B"},
    {"--hold", " render ", NUMBER(hold), "park for N more frames at each break", 0, 1000000000},
    {"--headless", " play edit ", FLAG(headless), "draw every output, but open no window"},
    {"--paused", " play ", FLAG(paused), "start paused on the first frame"},
    {"--resume", " play ", FLAG(resume), "after a crash, return to where the show was"},
    {"--port", " play edit ", NUMBER(port), "for HTTP: 7400, or 0 for any free one", 0, 65535},
    {"--osc-port", " play edit ", NUMBER(osc_port), "for OSC: 7401, or 0 for none", 0, 65535},
    {"--listen", " play edit ", TEXT(listen, "ADDRESS"), "127.0.0.1; on any other HTTP needs the token in SCRIM_TOKEN"},
    {"--sound-device", " play edit ", TEXT(sound_device, "NAME"), "part of a name that scrim devices lists"},
    {"--no-sound", " render play edit ", FLAG(no_sound), "leave the sound out"},
    {"--backend", " render play edit ", TEXT(backend, "NAME"), "cpu, gl, or auto, which is gl on a real GPU",
     .choices = "auto cpu gl"},
    {"--threads", " render play edit transcode ", NUMBER(threads), "by default one for each core", 1,
     PRESENTER_MOST_THREADS},
    {"--plugin", " check dump schema feedmap calibrate bake measure render play edit pack transcode ",
     LIST(plugins, "FILE"), "load a plugin; may be repeated"},
};

static bool takes(const command *chosen, const option *known)
{
    const char *found = strstr(known->commands, chosen->name);
    return found && found[-1] == ' ' && found[strlen(chosen->name)] == ' ';
}

const option *options_next(const command *chosen, const option *after)
{
    for (const option *each = after ? after + 1 : all_options; each < all_options + COUNT_OF(all_options); each++)
        if (takes(chosen, each))
            return each;
    return NULL;
}

int usage_error(const options *given, const char *format, ...)
{
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&text, format, arguments);
    va_end(arguments);
    log_say(&given->log, LOG_ERROR, "%s\nSee scrim --help.", text.data);
    free(text.data);
    return EXIT_USAGE;
}

static const option *find_option(const command *chosen, const char *word, const options *given)
{
    char *name = text_format("%.*s", (int)strcspn(word, "="), word);
    const option *found = NULL;
    text_guess guess = {.wanted = text_equal(name, "--output") ? "-o" : name};
    for (const option *each = NULL; (each = options_next(chosen, each));) {
        text_guess_offer(&guess, each->name);
        found = text_equal(each->name, name) ? each : found;
    }
    if (!found && guess.best)
        usage_error(given, "scrim %s has no option %s; the nearest is %s", chosen->name, name, guess.best);
    else if (!found)
        usage_error(given, "scrim %s has no option %s", chosen->name, name);
    free(name);
    return found;
}

static bool store(const option *known, const char *value, options *given)
{
    void *slot = (char *)given + known->offset;
    if ((known->kind == OPTION_FLAG) != (value == NULL))
        return !usage_error(given, value ? "%s takes no value" : "%s needs a value", known->name);
    if (known->kind == OPTION_FLAG)
        *(bool *)slot = true;
    else if (known->kind == OPTION_TEXT)
        *(const char **)slot = value;
    else if (known->kind == OPTION_LIST)
        ARRAY_PUSH(*(text_list *)slot, value);
    else if (!text_to_int(value, slot) || *(int64_t *)slot < known->min || *(int64_t *)slot > known->max)
        return !usage_error(given, "%s needs a whole number from %lld to %lld, not \"%s\"", known->name,
                            (long long)known->min, (long long)known->max, value);
    return true;
}

bool options_parse(const command *chosen, int count, char **words, options *given)
{
    *given =
        (options){.hold = -1, .threads = -1, .port = -1, .osc_port = -1, .log = given->log, .logged = given->logged};
    bool only_operands = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            ARRAY_PUSH(given->operands, word);
        } else if (text_equal(word, "--")) {
            only_operands = true;
        } else if (text_equal(word, "--help") || text_equal(word, "-h")) {
            given->help = true;
            return true;
        } else {
            const option *known = find_option(chosen, word, given);
            const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
            if (known && !value && known->kind != OPTION_FLAG && i + 1 < count)
                value = words[++i];
            if (!known || !store(known, value, given))
                return false;
        }
    }
    if (given->operands.count < chosen->least_operands || given->operands.count > chosen->most_operands)
        return !usage_error(given, "the usage is: scrim %s %s", chosen->name, chosen->operands);
    return true;
}

void options_finish(options *given)
{
    ARRAY_FREE(given->operands);
    ARRAY_FREE(given->plugins);
}

void options_print_help(const command *chosen, FILE *out)
{
    fprintf(out, "scrim %s %s\n    %s\n", chosen->name, chosen->operands, chosen->summary);
    for (const option *each = NULL; (each = options_next(chosen, each));)
        fprintf(out, "    %s %-*s %s\n", each->name, 20 - (int)strlen(each->name), each->value, each->help);
}
