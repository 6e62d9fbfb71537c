#pragma once

#include "show/control.h"

extern const scrim_system_desc dmx_field_system, dmx_cue_system, chase_system, osc_status_system;
