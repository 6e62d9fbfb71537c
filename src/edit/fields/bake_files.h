/* The files of bakes, each read into a bake_data. */
#pragma once

#include "files/file_field.h"

extern const file_field bake_file_field;
