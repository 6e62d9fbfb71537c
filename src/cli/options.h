/* The command line. */
#pragma once

#include <stdio.h>

#include "base/log.h"
#include "base/memory.h"

enum { EXIT_USAGE = 2 };

typedef ARRAY(const char *) text_list;

/* Every command's options. A number that was not given is -1. */
typedef struct options {
    text_list operands, plugins;
    const char *output, *bake, *codec, *view, *frames, *backend, *listen, *sound_device;
    int64_t hold, threads, port, osc_port;
    bool headless, paused, resume, no_sound, help;
    logger log;
    struct recent *logged; /* the last lines of `log` */
} options;

typedef struct command {
    const char *name, *operands, *summary;
    size_t least_operands, most_operands;
    int (*run)(const options *given);
} command;

typedef enum option_kind { OPTION_FLAG, OPTION_TEXT, OPTION_NUMBER, OPTION_LIST } option_kind;

typedef struct option {
    const char *name;
    const char *commands; /* that take it, each between spaces */
    option_kind kind;
    size_t offset;
    const char *value, *help; /* a shell completes a value that is called FILE or FOLDER */
    int64_t min, max;
    const char *choices; /* what else a shell offers, with spaces between */
} option;

/* The command's option after that one, or with null its first. Null at the end. */
const option *options_next(const command *chosen, const option *after);

/* Reads the words after the command's name. False, after saying why, for wrong usage. */
bool options_parse(const command *chosen, int count, char **words, options *given);
void options_finish(options *given);
void options_print_help(const command *chosen, FILE *out);

/* Says what is wrong with the usage, and returns EXIT_USAGE. */
PRINTF_LIKE(2) int usage_error(const options *given, const char *format, ...);
