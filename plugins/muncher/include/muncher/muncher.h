/* Muncher, a maze game as a layer: see docs/muncher.md. Registering its component is all that it takes. */
#pragma once

#include <scrim/field.h>

extern const scrim_component_desc muncher_desc;
