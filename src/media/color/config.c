#include "color/config.h"

#include <strings.h>

#include "base/file.h"
#include "base/shared.h"

enum { MOST_LISTED = 24 };

static void finish_config(void *block)
{
    ocio_config_destroy(((color_config *)block)->parsed);
}

const color_config *color_config_read(const char *path, scrim_status *status)
{
    const file_stamp found = path ? file_stamp_of(path) : (file_stamp){0};
    if (path && !found.regular) {
        status_set(status, found.exists ? "it is not a file; name the config.ocio itself" : "there is no such file");
        return NULL;
    }
    ocio_config *parsed = path ? ocio_config_read(path, status) : ocio_config_parse(color_built_in_config, status);
    if (!parsed)
        return NULL;
    color_config *self = shared_create(sizeof *self, finish_config);
    self->parsed = parsed;
    return self;
}

void color_config_visit_files(const char *path, void (*visit)(void *context, const char *path), void *context)
{
    const color_config *read = color_config_read(path, NULL);
    if (read)
        ocio_config_visit_files(read->parsed, visit, context);
    shared_release(read);
}

/* The spaces, the displays, or one display's views. */
typedef struct name_list {
    const ocio_config *config;
    const char *noun;
    const char *(*at)(const ocio_config *config, int index);
    const char *display; /* in place of `at` */
} name_list;

static const char *name_at(const name_list *list, int index)
{
    return list->at ? list->at(list->config, index) : ocio_view_at(list->config, list->display, index);
}

static void explain_unknown(const name_list *list, const char *name, scrim_status *status)
{
    text_guess guess = {name};
    text_buffer known = {0};
    int count = 0;
    for (const char *each; (each = name_at(list, count)); count++) {
        text_guess_offer(&guess, each);
        text_add_format(&known, "%s\"%s\"", count ? ", " : "", each);
    }
    char *owner = list->display ? text_format("the display \"%s\"", list->display) : text_copy("the config");
    if (!count)
        status_set(status, "%s has no %ss", owner, list->noun);
    else
        status_set(status, "%s has no %s \"%s\"; did you mean \"%s\"?%s%s", owner, list->noun, name, guess.best,
                   count <= MOST_LISTED ? " It has " : "", count <= MOST_LISTED ? known.data : "");
    free(owner);
    free(known.data);
}

static const char *choose(const name_list *list, const char *name, scrim_status *status)
{
    const char *each;
    for (int i = 0; (each = name_at(list, i)); i++)
        if (!*name || !strcasecmp(each, name))
            return each;
    explain_unknown(list, name, status);
    return NULL;
}

const char *color_config_space(const color_config *self, const char *name, scrim_status *status)
{
    static const char *const defaults[] = {"color_picking", "texture_paint", "sRGB"};
    const char *found = *name ? ocio_space_named(self->parsed, name) : NULL;
    for (size_t i = 0; !*name && !found && i < COUNT_OF(defaults); i++)
        found = ocio_space_named(self->parsed, defaults[i]);
    if (!found && *name)
        explain_unknown(&(name_list){self->parsed, "space", ocio_space_at}, name, status);
    else if (!found)
        status_set(status, "the config has no color_picking role, so name the space that ordinary pictures are in");
    return found;
}

const char *color_config_display(const color_config *self, const char *name, scrim_status *status)
{
    return choose(&(name_list){self->parsed, "display", ocio_display_at}, name, status);
}

const char *color_config_view(const color_config *self, const char *display, const char *name, scrim_status *status)
{
    return choose(&(name_list){self->parsed, "view", .display = display}, name, status);
}
