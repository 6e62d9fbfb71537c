#include "commands.h"

#include "base/file.h"
#include "base/path.h"

static const char new_show_name[] = "show.scrim";

typedef struct found_shows {
    char *first;
    size_t count;
} found_shows;

static void note_show(void *context, const char *name)
{
    found_shows *found = context;
    if (*name != '.' && text_equal(path_extension(name), ".scrim") && !found->count++)
        found->first = text_copy(name);
}

static int edit_show(const options *given, const char *path)
{
    options editing = *given;
    editing.operands = (text_list){&path, 1};
    editing.paused = true;
    if (file_stamp_of(path).exists)
        return run_show(&editing, true);
    return command_new(&editing) == EXIT_SUCCESS ? run_show(&editing, true) : EXIT_FAILURE;
}

int command_edit(const options *given)
{
    if (given->operands.count)
        return edit_show(given, given->operands.items[0]);
    found_shows found = {0};
    scrim_status status;
    int result;
    if (!folder_list(".", note_show, &found, &status))
        result = fail_with(given, &status);
    else if (found.count > 1)
        result =
            usage_error(given, "this folder has %zu shows; name one, as in: scrim edit %s", found.count, found.first);
    else
        result = edit_show(given, found.first ? found.first : new_show_name);
    free(found.first);
    return result;
}
