/* As much of OpenColorIO as Scrim needs, for C. Nothing throws, and any thread may use a config. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/status.h"

typedef struct ocio_config ocio_config;

/* Both return null with the cause. */
ocio_config *ocio_config_read(const char *path, scrim_status *status);
ocio_config *ocio_config_parse(const char *text, scrim_status *status);
void ocio_config_destroy(ocio_config *self);
void ocio_config_visit_files(const ocio_config *self, void (*visit)(void *context, const char *path), void *context);

/* The name of the space that a name, an alias or a role stands for, in any letter case; or null. */
const char *ocio_space_named(const ocio_config *self, const char *name);
/* These give null past the last. The first display, and the first of its views, are the defaults. */
const char *ocio_space_at(const ocio_config *self, int index);
const char *ocio_display_at(const ocio_config *self, int index);
const char *ocio_view_at(const ocio_config *self, const char *display, int index);

/* A transform, as the operations that it is made of. */
typedef struct ocio_transform ocio_transform;

/* To the space `to`, or if `view` is given, to that view of the display `to`. It may read files. */
ocio_transform *ocio_transform_create(const ocio_config *config, const char *from, const char *to, const char *view,
                                      scrim_status *status);
void ocio_transform_destroy(ocio_transform *self);

typedef enum ocio_op_kind {
    OCIO_OP_MATRIX,
    OCIO_OP_CURVES, /* each channel depends only on itself */
    OCIO_OP_CUBE,   /* a table over 0 to 1 */
    OCIO_OP_GAIN,   /* by a function of the luma that the first row of `matrix` gives */
    OCIO_OP_OTHER,
} ocio_op_kind;

typedef struct ocio_op {
    ocio_op_kind kind;
    double matrix[3][4];
    int cube_size;
    bool tetrahedral;
} ocio_op;

int ocio_op_count(const ocio_transform *self);
const ocio_op *ocio_op_at(const ocio_transform *self, int index);
/* Takes colours of R, G, B and a spare through the operations from `first` to before `end`, exactly. */
void ocio_apply(const ocio_transform *self, int first, int end, float (*colors)[4], size_t count);

#ifdef __cplusplus
}
#endif
