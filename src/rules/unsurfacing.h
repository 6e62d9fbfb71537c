/* What the deletion of an output or a screen does to surfaces. */
#pragma once

#include "doc/document.h"

/* An output's surfaces go with it. A screen's are cleared and hidden: deleting the last would fill their output with
 * its source, and so would clearing alone. */
void unsurfacing_install(document *doc);
