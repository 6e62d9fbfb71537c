/* An OpenGL 4.1 core context that somebody else has made, such as one that shares its textures with windows. */
#pragma once

#include "base/status.h"

/* The one thread that draws with it calls each function once. Its zero value stands for none. */
typedef struct gl_context {
    bool (*enter)(void *handle, scrim_status *status); /* makes it current */
    void (*leave)(void *handle);
    void *handle;
} gl_context;

/* Whether the context that is current draws on the processor. */
bool gl_context_is_software(void);
/* False if this machine surely has no GPU. It loads no driver, and takes microseconds. */
bool gl_gpu_may_exist(void);
