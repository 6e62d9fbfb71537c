/* OSC arguments as the values of fields. A control surface has few types and no idea of ranges, so this is lenient. */
#pragma once

#include "ecs/places.h"
#include "show/message.h"

enum { OSC_NUMBER_TEXT = 32 };

/* Text as it is, and a number as a person would write it: 2 for 2.0, and 1.1 for the float nearest to that. */
const char *osc_argument_text(const message_argument *argument, char room[OSC_NUMBER_TEXT]);

/* Numbers are kept in range, and rounded where they must be whole. Text comes back as a shared block. */
bool osc_value_read(const scrim_world *world, const scrim_field *field, const ecs_place *place,
                    const message_argument *arguments, size_t count, const char *address, ecs_value *value,
                    scrim_status *status);
