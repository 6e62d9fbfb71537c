/* A message in words, and as the trigger that it would fire. */
#pragma once

#include <jansson.h>

#include "base/text.h"
#include "traffic/traffic.h"

/* One line, cut short if need be. A stranger's bytes that are not printable UTF-8 are written as \xNN. */
void sighting_describe(const sighting *seen, text_buffer *text);
void sighting_describe_sender(const sighting *seen, text_buffer *text);

/* A new object with one `when.…` component, or null if no trigger suits it. */
json_t *sighting_trigger(const sighting *seen);
