/* Keeps what has been pushed in step with the edits of images and models. */
#pragma once

#include "ecs/world.h"

typedef struct pushed_follower {
    scrim_world *world;
    scrim_watch *images, *models;
} pushed_follower;

pushed_follower pushed_follower_start(scrim_world *world);
void pushed_follower_finish(pushed_follower *self);
void pushed_follower_update(pushed_follower *self);
