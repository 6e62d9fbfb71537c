#include "base/path.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

char *path_join(const char *folder, const char *path)
{
    if (path[0] == '/' || !*folder || strcmp(folder, ".") == 0)
        return text_copy(path);
    return text_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", path);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

char *path_folder(const char *path)
{
    int length = (int)(path_name(path) - path);
    return length ? text_format("%.*s", length > 1 ? length - 1 : 1, path) : text_copy(".");
}

char *path_absolute(const char *path)
{
    char *rest = text_copy(""), *known = text_copy(path), *real;
    while (!(real = realpath(known, NULL)) && strcmp(known, ".") != 0) {
        char *longer = *rest ? path_join(path_name(known), rest) : text_copy(path_name(known));
        char *shorter = path_folder(known);
        free(rest);
        free(known);
        rest = longer;
        known = shorter;
    }
    char *result = !real ? text_copy(path) : *rest ? path_join(real, rest) : text_copy(real);
    free(real);
    free(rest);
    free(known);
    return result;
}

char *path_relative(const char *folder, const char *path)
{
    /* The last name is left as it is, so that a link to a file stays a link. */
    char *holder = path_folder(path), *real_holder = path_absolute(holder), *real_folder = path_absolute(folder);
    char *from = path_join(real_folder, ""), *to = path_join(real_holder, path_name(path));
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            common = i + 1;
    text_buffer way = {0};
    for (size_t i = common; from[i]; i++)
        if (from[i] == '/')
            text_add(&way, "../");
    text_add(&way, to + common);
    free(holder);
    free(real_holder);
    free(real_folder);
    free(from);
    free(to);
    return text_take(&way);
}
