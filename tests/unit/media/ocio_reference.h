/* What OpenColorIO's own processor makes of colours, with none of its shortcuts and none of Scrim's code. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* `config` is its text. With a `view`, `to` is a display. With no `from`, `to` is a file to apply. */
void ocio_reference(const char *config, const char *from, const char *to, const char *view, float *rgb, long count);

#ifdef __cplusplus
}
#endif
