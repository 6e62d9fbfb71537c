/* Reading the files of models. */
#pragma once

#include "files/file_field.h"

extern const file_field model_file_field;
