/* The files that keep the pictures which hosts have pushed. */
#pragma once

#include "files/file_field.h"

extern const file_field image_file_field;
