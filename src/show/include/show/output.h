/* Outputs: the pictures that leave Scrim. */
#pragma once

#include "show/components.h"

typedef enum output_kind { OUTPUT_WINDOW, OUTPUT_DISPLAY, OUTPUT_STREAM, OUTPUT_VIRTUAL } output_kind;

typedef struct output {
    scrim_entity screen, projector;
    int32_t resolution[2]; /* zeros if it is its source's */
    bool enabled;
    output_kind kind;
    const char *display;
    float brightness, gamma;
    bool blackout, freeze;
} output;

/* The view that an output shows. It may be zero, or match nothing. */
static inline scrim_entity output_source(const output *self)
{
    return self->projector.bits ? self->projector : self->screen;
}
