#include "base/library.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

/* A host such as Python loads Scrim's library privately, where a library that comes later could not see it. */
static void publish_own_functions(void)
{
    static const char anchor;
    Dl_info own;
    void *handle = dladdr(&anchor, &own) ? dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL) : NULL;
    if (handle)
        dlclose(handle);
}

static void *open_library(const char *path, scrim_status *status)
{
    if (access(path, R_OK) != 0) {
        status_set_errno(status, "cannot read it");
        return NULL;
    }
    if (!file_stamp_of(path).regular) {
        status_set(status, "it is not a file");
        return NULL;
    }
    publish_own_functions();
    char *exact = text_format("%s%s", strchr(path, '/') ? "" : "./", path); /* or dlopen would search for it */
    void *handle = dlopen(exact, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        status_set(status, "it is not a library that can be loaded: %s", dlerror());
    free(exact);
    return handle;
}

library_function *library_load(const char *path, const char *function_name, scrim_status *status)
{
    void *handle = open_library(path, status);
    if (!handle)
        return NULL;
    library_function *found = (library_function *)dlsym(handle, function_name);
    if (!found) {
        status_set(status, "it does not export %s()", function_name);
        dlclose(handle);
    }
    return found;
}
