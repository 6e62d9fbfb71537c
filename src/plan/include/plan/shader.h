/* A user's shader, ready for PASS_SHADER: GLSL 4.10, and what must be fed to it. Its pictures have y up and straight
 * alpha, as ISF has them. */
#pragma once

#include "plan/asset.h"
#include "plan/picture.h"

enum {
    SHADER_MOST_VALUES = 256,
    SHADER_MOST_IMAGES = 32,
    SHADER_MOST_STEPS = 64,
    SHADER_MOST_TERMS = 128,      /* of a formula */
    SHADER_MOST_SIDE = 8192,      /* of a buffer, unless the pass itself is larger */
    SHADER_MOST_MEGABYTES = 2048, /* for the buffers of one pass */
};

typedef enum shader_type {
    SHADER_FLOAT,
    SHADER_POINT,
    SHADER_COLOR,
    SHADER_INT,
    SHADER_BOOL,
    SHADER_EVENT, /* the shader sees it only on the tick on which it comes on */
} shader_type;

/* A value of any type. In a pass's details, what its type does not use is zero. */
typedef union shader_value {
    float floats[4];
    int32_t whole;
    bool on;
} shader_value;

typedef struct shader_uniform {
    const char *name;
    shader_type type;
    const int32_t *menu; /* null, or what each choice of the field stands for */
    uint32_t menu_count;
} shader_uniform;

typedef enum shader_image_kind {
    SHADER_INPUT,    /* one of the pass's inputs, in order */
    SHADER_IMPORTED, /* likewise: whoever adds the pass gives it `pixels`, upright */
    SHADER_WAVE,
    SHADER_SPECTRUM,
    SHADER_BUFFER,
} shader_image_kind;

typedef struct shader_image {
    const char *name;
    shader_image_kind kind;
    const asset *source; /* of an imported one. The shader holds references to both */
    const picture *pixels;
    int samples;               /* across a wave or a spectrum */
    bool persistent, is_float; /* of a buffer */
} shader_image;

typedef enum term_kind {
    TERM_NUMBER,
    TERM_WIDTH,
    TERM_HEIGHT,
    TERM_VALUE,
    TERM_UNARY,
    TERM_BINARY,
} term_kind;

typedef struct formula_term {
    term_kind kind;
    union {
        double number;
        uint32_t value; /* the index of a uniform that is one number */
        double (*unary)(double);
        double (*binary)(double, double);
    };
} formula_term;

/* In postfix order. With no terms, it gives the pass's own width or height. */
typedef struct formula {
    const formula_term *terms;
    uint32_t count;
} formula;

/* One run of the program. The last makes the pass's picture. */
typedef struct shader_step {
    int target; /* the index of a buffer among the images, or -1 */
    formula size[2];
} shader_step;

typedef struct shader_source {
    const char *file; /* for messages */
    const char *glsl; /* its lines are numbered as the file's are */
} shader_source;

/* A shared, immutable block (base/shared.h). Its address stands for one version of one shader. */
typedef struct shader {
    shader_source vertex, fragment;
    shader_uniform *uniforms;
    shader_image *images; /* the inputs come first */
    shader_step *steps;   /* at least one */
    uint32_t uniform_count, image_count, step_count;
    const char **input_names; /* what a chain calls the inputs, ending with null */
    bool timed;               /* it reads the time */
    bool persistent;          /* a buffer is */
    bool leaves_gaps;         /* a step may not reach every pixel */
    bool checked;             /* it compiles, and has its imported images. Only then may a pass have it */
    bool listens;             /* it has a wave or a spectrum */
} shader;

/* The details of PASS_SHADER begin with this, and go on with a shader_value for each uniform. All that the picture does
 * not depend on is zero. */
typedef struct shader_clock {
    int64_t ticks; /* that its layer has run */
    double tick_seconds;
    uint64_t epoch;   /* changes at each jump in time */
    uint64_t running; /* 1 if the ticks are passing */
} shader_clock;

enum { SHADER_CHANNELS = 2, SHADER_WAVE_SAMPLES = 2048 };

/* A shared block: the show's latest sound. */
typedef struct shader_sound {
    float wave[SHADER_CHANNELS][SHADER_WAVE_SAMPLES];
    float spectrum[SHADER_CHANNELS][SHADER_WAVE_SAMPLES / 2];
} shader_sound;

/* Empty, with room for the most of everything. */
shader *shader_create(void);

/* The size of what a step draws, in a pass of `size`. */
void shader_step_size(const shader *self, const shader_step *step, const shader_value *values, const int size[2],
                      int result[2]);

/* Begins each name that had to be changed to compile. A message should leave it out. */
#define SHADER_RENAMED "isf_user_"
