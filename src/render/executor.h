/* Keeps each pass's buffers from plan to plan, and has the passes that have changed drawn by one back end or the other.
 * Once it has been given a device, every call has that device, and its context current. */
#pragma once

#include "gl/image.h"
#include "render/renderer.h"

typedef struct executor executor;

executor *executor_create(const renderer_desc *desc);
void executor_destroy(executor *self);

/* For people, to free(). */
char *executor_cpu_name(const executor *self);

/* Whether `cpu` alone cannot draw it. */
bool executor_needs_gl(const frame_plan *plan);
/* `gl` may be null. */
void executor_draw(executor *self, const frame_plan *plan, gl_device *gl, bool prefer_gl);
/* Of a pass of the last plan, in the form in which it was drawn. */
const picture *executor_result(const executor *self, uint32_t pass);
