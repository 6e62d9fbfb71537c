#include "reference.h"

#include <string.h>

#include "base/file.h"

void reference_add_escaped(text_buffer *out, const char *text, const char *special)
{
    for (; *text; text++)
        text_add_format(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

bool reference_write(command_list commands, const char *folder, scrim_status *status)
{
    static const struct {
        const char *extension;
        void (*add)(text_buffer *out, command_list commands);
    } files[] = {{"1", reference_add_man_page},
                 {"bash", reference_add_bash},
                 {"zsh", reference_add_zsh},
                 {"fish", reference_add_fish}};
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(files); i++) {
        text_buffer text = {0};
        files[i].add(&text, commands);
        char *path = text_format("%s/scrim.%s", folder, files[i].extension);
        good = file_replace(path, text.data, text.size, status);
        free(path);
        free(text.data);
    }
    return good;
}
