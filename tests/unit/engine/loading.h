#pragma once

#include "edit/project.h"

/* A project of that show, with its media read. It takes over the reference, and fails the test at any problem. */
project *project_of_json(json_t *root);
