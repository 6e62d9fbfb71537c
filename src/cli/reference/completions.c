#include <string.h>

#include "reference.h"

typedef enum offer { OFFER_NOTHING, OFFER_FILES, OFFER_FOLDERS, OFFER_SHOWS, OFFER_CHOICES } offer;

static offer offer_for_value(const option *known)
{
    if (known->choices)
        return OFFER_CHOICES;
    return text_equal(known->value, "FILE")     ? OFFER_FILES
           : text_equal(known->value, "FOLDER") ? OFFER_FOLDERS
                                                : OFFER_NOTHING;
}

static offer offer_for_operands(const command *chosen)
{
    if (!chosen->most_operands)
        return OFFER_NOTHING;
    return strstr(chosen->operands, "MEDIA") || strstr(chosen->operands, "VIDEO") ? OFFER_FILES : OFFER_SHOWS;
}

/* These take the word that is being completed from `word`. */
static const char bash_helpers[] = "_scrim_words() {\n"
                                   "    mapfile -t COMPREPLY < <(compgen -W \"$1\" -- \"$word\")\n"
                                   "}\n\n"
                                   "_scrim_paths() {\n"
                                   "    compopt -o filenames 2>/dev/null\n"
                                   "    mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen \"$@\" -- \"$word\")\n"
                                   "}\n\n";

static void add_bash_command(text_buffer *out, const command *chosen)
{
    static const char *const actions[] = {[OFFER_NOTHING] = ":",
                                          [OFFER_FILES] = "_scrim_paths -f",
                                          [OFFER_FOLDERS] = "_scrim_paths -d",
                                          [OFFER_SHOWS] = "_scrim_paths -d; _scrim_paths -f -X '!*.scrim'"};
    for (const option *known = NULL; (known = options_next(chosen, known));) {
        if (known->choices)
            text_add_format(out, "    '%s %s '*) _scrim_words '%s' ;;\n", chosen->name, known->name, known->choices);
        else if (known->kind != OPTION_FLAG)
            text_add_format(out, "    '%s %s '*) %s ;;\n", chosen->name, known->name, actions[offer_for_value(known)]);
    }
    text_add_format(out, "    '%s '*' -') _scrim_words '--help", chosen->name);
    for (const option *known = NULL; (known = options_next(chosen, known));)
        text_add_format(out, " %s", known->name);
    text_add_format(out, "' ;;\n    '%s '*) %s ;;\n", chosen->name, actions[offer_for_operands(chosen)]);
}

void reference_add_bash(text_buffer *out, command_list commands)
{
    text_add_format(out,
                    "%s_scrim() {\n"
                    "    local word=$2 before=$3\n"
                    "    COMPREPLY=()\n"
                    "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]} # bash splits --name=value\n"
                    "    case \"${COMP_WORDS[1]} $before ${word:0:1}\" in\n",
                    bash_helpers);
    for (size_t i = 0; i < commands.count; i++)
        add_bash_command(out, &commands.items[i]);
    text_add(out, "    esac\n    ((COMP_CWORD > 1)) || _scrim_words '--help --version");
    for (size_t i = 0; i < commands.count; i++)
        text_add_format(out, " %s", commands.items[i].name);
    text_add(out, "'\n}\n\ncomplete -F _scrim scrim\n");
}

static void add_zsh_command(text_buffer *out, const command *chosen)
{
    static const char *const actions[] = {[OFFER_NOTHING] = " ",
                                          [OFFER_FILES] = "_files",
                                          [OFFER_FOLDERS] = "_files -/",
                                          [OFFER_SHOWS] = "_files -g '*.scrim'"};
    text_add_format(out, "%s) _arguments -S '--help[list the options]'", chosen->name);
    for (const option *known = NULL; (known = options_next(chosen, known));) {
        const bool takes_equals = known->kind != OPTION_FLAG && known->name[1] == '-';
        text_add_format(out, " \\\n    \"%s%s%s[", known->kind == OPTION_LIST ? "*" : "", known->name,
                        takes_equals ? "=" : "");
        reference_add_escaped(out, known->help, "\"$`\\[]");
        if (known->kind == OPTION_FLAG)
            text_add(out, "]\"");
        else if (known->choices)
            text_add_format(out, "]:%s:(%s)\"", known->value, known->choices);
        else
            text_add_format(out, "]:%s:%s\"", known->value, actions[offer_for_value(known)]);
    }
    if (chosen->most_operands)
        text_add_format(out, " \\\n    \"*:file:%s\"", actions[offer_for_operands(chosen)]);
    text_add(out, " ;;\n");
}

void reference_add_zsh(text_buffer *out, command_list commands)
{
    text_add(out, "#compdef scrim\n\nlocal -a known=(\n");
    for (size_t i = 0; i < commands.count; i++) {
        text_add_format(out, "    \"%s:", commands.items[i].name);
        reference_add_escaped(out, commands.items[i].summary, "\"$`\\");
        text_add(out, "\"\n");
    }
    text_add(out, "    '--help:Lists every command and option.'\n"
                  "    '--version:Prints the version.'\n"
                  ")\n"
                  "if ((CURRENT == 2)); then\n"
                  "    _describe command known\n"
                  "    return\n"
                  "fi\n"
                  "shift words\n"
                  "((CURRENT--))\n"
                  "case $words[1] in\n");
    for (size_t i = 0; i < commands.count; i++)
        add_zsh_command(out, &commands.items[i]);
    text_add(out, "esac\n");
}

static void end_fish_line(text_buffer *out, const char *description)
{
    text_add(out, " -d '");
    reference_add_escaped(out, description, "'\\");
    text_add(out, "'\n");
}

static void add_fish_command(text_buffer *out, const command *chosen)
{
    static const char *const actions[] = {[OFFER_NOTHING] = "-f",
                                          [OFFER_FILES] = "-F",
                                          [OFFER_FOLDERS] = "-f -a '(__fish_complete_directories)'",
                                          [OFFER_SHOWS] = "-f -k -a '(__fish_complete_suffix .scrim)'"};
    text_add_format(out, "\ncomplete -c scrim -n __fish_use_subcommand -a %s", chosen->name);
    end_fish_line(out, chosen->summary);
    text_add_format(out, "complete -c scrim -n '__scrim_is %s' %s\n", chosen->name,
                    actions[offer_for_operands(chosen)]);
    for (const option *known = NULL; (known = options_next(chosen, known));) {
        const bool is_long = known->name[1] == '-';
        text_add_format(out, "complete -c scrim -n '__scrim_is %s' -%c %s", chosen->name, is_long ? 'l' : 's',
                        known->name + 1 + is_long);
        if (known->choices)
            text_add_format(out, " -x -a '%s'", known->choices);
        else if (known->kind != OPTION_FLAG)
            text_add_format(out, " -r %s", actions[offer_for_value(known)]);
        end_fish_line(out, known->help);
    }
}

void reference_add_fish(text_buffer *out, command_list commands)
{
    text_add(out, "function __scrim_is\n"
                  "    set -l typed (commandline -opc)\n"
                  "    test \"$typed[2]\" = $argv[1]\n"
                  "end\n\n"
                  "complete -c scrim -f\n"
                  "complete -c scrim -l help -d 'Lists the options.'\n"
                  "complete -c scrim -n __fish_use_subcommand -l version -d 'Prints the version.'\n");
    for (size_t i = 0; i < commands.count; i++)
        add_fish_command(out, &commands.items[i]);
}
