/* What follows from deleting a screen: it leaves every routing, and a layer that has no other screen is cleared and
 * disabled. The patch's report lists those layers under "disabled". */
#pragma once

#include "doc/document.h"

void unrouting_install(document *doc);
