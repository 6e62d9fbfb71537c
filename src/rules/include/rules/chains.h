/* Indexes the chains and effects that have changed, and warns of their mistakes. */
#pragma once

#include "doc/document.h"

typedef struct chain_reviewer chain_reviewer;

chain_reviewer *chain_reviewer_create(scrim_world *world);
void chain_reviewer_destroy(chain_reviewer *self);
void chain_reviewer_update(chain_reviewer *self, problems *found);
