/* Deleting a parent leaves its children where they are. */
#pragma once

#include "doc/document.h"

void unparenting_install(document *doc);
