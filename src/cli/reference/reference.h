/* The man page and the shells' completions. The build makes them from the tables that the command itself reads. */
#pragma once

#include "../options.h"
#include "base/status.h"
#include "base/text.h"

/* `scrim WORD FOLDER` is for the build alone. */
#define REFERENCE_WORD "--write-reference"

typedef struct command_list {
    const command *items;
    size_t count;
} command_list;

/* Writes scrim.1, scrim.bash, scrim.zsh and scrim.fish into a folder that exists. */
bool reference_write(command_list commands, const char *folder, scrim_status *status);

void reference_add_man_page(text_buffer *out, command_list commands);
void reference_add_bash(text_buffer *out, command_list commands);
void reference_add_zsh(text_buffer *out, command_list commands);
void reference_add_fish(text_buffer *out, command_list commands);

/* Adds the text with a backslash before each of the `special` characters. */
void reference_add_escaped(text_buffer *out, const char *text, const char *special);
