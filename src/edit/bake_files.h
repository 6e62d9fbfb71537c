/* The files of bakes, each read into a bake_data. */
#pragma once

#include "file_field.h"

extern const file_field bake_file_field;
