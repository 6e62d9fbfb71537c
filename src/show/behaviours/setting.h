/* A live field's address, and a value for it, as they were prepared. */
#pragma once

#include "ecs/prepare.h"

/* A shared block. */
typedef struct setting {
    const char *id; /* of the entity, which may come and go without this being prepared again */
    ecs_place place;
    ecs_value value;
} setting;

/* What a component that has one begins with. */
typedef struct addressing {
    const setting *prepared; /* null if the address names no live field */
} addressing;

/* From the component's fields `address` and, unless `json` is null, `value`. */
const setting *setting_prepare(const char *address, const char *json, const ecs_preparer *with);
