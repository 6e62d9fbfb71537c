/* The `cpu` back end's vocabulary: a function for each kind of pass. */
#pragma once

#include "cpu/canvas.h"

typedef struct cpu_pass {
    const recipe *what;
    picture *out; /* RGBA8, of the pass's size */
    jobs *pool;
    const kernels *run;
    bool avx2; /* may be used */
    canvas *drawing;
    /* A shared block of the function's own, or null, that is kept for as long as plans have this pass. */
    void **kept;
} cpu_pass;

/* Sets every pixel of `out`, and its `opaque`. The bytes are the same at any thread count, with AVX2 or without. */
typedef void cpu_pass_function(const cpu_pass *job);

/* Null for a kind that only `gl` can draw. */
cpu_pass_function *cpu_pass_function_for(pass_kind kind);
