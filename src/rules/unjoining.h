/* A joint or a cable is deleted with a body at either end, and a bake forgets whatever is deleted. */
#pragma once

#include "doc/document.h"

void unjoining_install(document *doc);
