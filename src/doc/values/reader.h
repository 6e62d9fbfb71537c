/* Reading JSON into components, with a message for whatever does not fit. */
#pragma once

#include "doc/value.h"

typedef struct reader {
    const scrim_world *world;
    problems *found;
    text_buffer address; /* of what is being read */

    /* Hears of each reference, each address's entity, and each unique text, and gives the entity. May be null. */
    scrim_entity (*link)(void *context, const scrim_field *top, const scrim_field *leaf, const char *text);
    void *context;

    const scrim_field *top; /* the component's own field that is being read */
    void *block;            /* the list that owns what is being read, or null outside any */
} reader;

/* Reads into the field of the struct at `owner`, which holds a valid value, and keeps that one on failure. */
bool read_value(reader *in, const scrim_field *field, const json_t *json, void *owner);
void read_default(reader *in, const scrim_field *field, void *owner);
/* Returns the component's defaults with `json`, which may be null, read over them. Release its values and free it. */
void *read_component(reader *in, const ecs_type *type, const json_t *json);

/* For the readers of particular types. */
size_t reader_enter(reader *in, const char *name); /* returns what to truncate the address to afterwards */
size_t reader_enter_item(reader *in, size_t index);
bool reader_refuse(reader *in, const json_t *json, const char *allowed);
void *reader_begin_list(reader *in, scrim_list *list, size_t count, size_t item_bytes); /* returns the outer block */

bool read_number(reader *in, const scrim_field *field, const json_t *json, void *slot);
bool read_choice(reader *in, const scrim_field *field, const json_t *json, int32_t *slot);
bool read_rate(reader *in, const scrim_field *field, const json_t *json, scrim_rate *slot);
bool read_curves(reader *in, const json_t *json, scrim_list *slot);
void read_unset_number(const scrim_field *field, void *slot);
bool number_is_unset(const scrim_field *field, const void *slot);
double number_get(const scrim_field *field, const void *slot, int axis);
/* The index of a choice in any letter case, or -1. */
int choice_index(const char *const *choices, const char *text);

extern const scrim_field curve_ease_field;
