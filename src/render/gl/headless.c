#include "gl/headless.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <glob.h>

#include "base/memory.h"
#include "render/gl_context.h"

struct gl_headless {
    EGLDisplay display;
    EGLContext context;
};

bool gl_gpu_may_exist(void)
{
    /* Mesa's drivers, NVIDIA's own, and Windows' Linux. */
    glob_t found;
    const bool any = glob("/dev/{dri/renderD*,nvidiactl,dxg}", GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return any;
}

/* libepoxy aborts if it cannot load what it needs. */
static bool has_libraries(void)
{
    return epoxy_has_egl() && (dlopen("libOpenGL.so.0", RTLD_LAZY) || dlopen("libGL.so.1", RTLD_LAZY));
}

/* A display is never terminated: EGL gives the whole process the same one, and counts no references. */
static bool try_display(gl_headless *self, EGLenum platform, void *device)
{
    static const EGLint any_config[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    static const EGLint core[] = {
        EGL_CONTEXT_MAJOR_VERSION,           4,       EGL_CONTEXT_MINOR_VERSION, 1, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    self->display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (self->display == EGL_NO_DISPLAY || !eglInitialize(self->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(self->display, any_config, &config, 1, &count) || !count)
        return false;
    self->context = eglCreateContext(self->display, config, EGL_NO_CONTEXT, core);
    if (self->context == EGL_NO_CONTEXT)
        return false;
    if (eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return true;
    eglDestroyContext(self->display, self->context);
    return false;
}

static bool has_extension(const char *name)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

static bool try_devices(gl_headless *self, bool software)
{
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!has_extension("EGL_EXT_platform_device") || !eglQueryDevicesEXT(COUNT_OF(devices), devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        if ((extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software")) == software &&
            try_display(self, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

gl_headless *gl_headless_enter(scrim_status *status)
{
    if (!has_libraries()) {
        status_set(status, "the libraries libEGL and libGL are not both installed");
        return NULL;
    }
    gl_headless *self = NEW(gl_headless);
    if (try_devices(self, false) ||
        (has_extension("EGL_MESA_platform_surfaceless") && try_display(self, EGL_PLATFORM_SURFACELESS_MESA, NULL)) ||
        try_devices(self, true))
        return self;
    free(self);
    status_set(status, "EGL finds no driver for OpenGL 4.1 core; Mesa has one that needs no GPU");
    return NULL;
}

void gl_headless_leave(gl_headless *self)
{
    if (!self)
        return;
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(self->display, self->context);
    eglReleaseThread();
    free(self);
}
