/* Pixels and meshes that a host pushes: `image` entities, the layers that show them, and what lies over a model. */
#pragma once

#include "geometry/mesh.h"
#include "show/components.h"

typedef struct host_image {
    const char *file;
} host_image;

/* What a worker read from an image's file. */
typedef struct image_still {
    const picture *pixels;
} image_still;

/* Carries the newest pushed picture past the edit thread to the show thread. It is the one shared block in a snapshot
 * that changes. An image gets an empty one whenever its `file` changes. */
typedef struct image_feed image_feed;

typedef struct image_pushed {
    image_feed *feed;
    uint64_t over; /* the hash of the `file` that it lies over */
} image_pushed;

typedef struct image_layer {
    scrim_entity image;
    picture_fit fit;
    alpha_mode alpha;
} image_layer;

/* A mesh that stands in for a model's own, until a field of the model changes. */
typedef struct model_pushed {
    const mesh *mesh;
    const char *author; /* whose stream it is; empty if it is the mesh of the model's file */
    uint64_t over;      /* the hash of the model's fields */
} model_pushed;

image_feed *image_feed_create(void);
/* Any thread may use these two. The first gives a reference to an RGBA8 picture to fill; the second retains one. */
picture *image_feed_blank(image_feed *self, int width, int height);
void image_feed_push(image_feed *self, const picture *pixels);

/* For the show thread, once a tick, so that all layers show the same picture. It takes no lock. */
void images_advance(scrim_query *pushed);
/* For the show thread: what an image shows on this tick, or null. */
const picture *image_showing(const scrim_world *run, scrim_entity image);
/* For any other: a reference to its newest picture, or null. */
const picture *image_newest(const scrim_world *world, scrim_entity image);
