/* Smaller copies of pictures, for layers that shrink them beyond 2:1.
 *
 * A copy has two texels for each pixel, and each is the mean of a box one pixel wide. So every line of the picture
 * counts the same wherever it falls, and the copy changes as smoothly as the scale does. */
#pragma once

#include "base/jobs.h"
#include "cpu/layer.h"

typedef struct prefiltered {
    source original; /* holds a reference */
    double shrink[2];
    picture copy; /* premultiplied, and not a shared block */
    size_t room;
    rect ready;
    bool wanted;
} prefiltered;

/* The copies that one pass uses. Its zero value is empty. */
typedef ARRAY(prefiltered *) prefilter_cache;

/* What making a copy needs. */
typedef struct prefilter prefilter;

prefilter *prefilter_create(const kernels *run, jobs *pool);
void prefilter_destroy(prefilter *self);

/* Gives each shrunk layer its copy, good for the pixels of `seen[i]`, and frees the copies that none wants. */
void prefilter_layers(prefilter *self, prefilter_cache *cache, layer *layers, const rect *seen, size_t count);
void prefilter_cache_finish(prefilter_cache *cache);
