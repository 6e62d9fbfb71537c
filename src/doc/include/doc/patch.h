/* The one kind of edit. A patch's steps are a JSON list, which is also how the journal stores them:
 *
 *   ["create", ID, COMPONENTS]              ["destroy", ID]               ["rename", ID, NEW_ID]
 *   ["set", ID, COMPONENT, FIELD, VALUE]    ["unset", ID, COMPONENT, FIELD]
 *   ["tidy", ID, COMPONENT]                 removes the component if no field of it is set
 *
 * A FIELD of null means the whole component. Steps work on an `entities` object of what users have set. JSON that has
 * been in a patch or a document is shared, and is never changed in place. */
#pragma once

#include "doc/json.h"

typedef struct patch {
    json_t *steps;
    const char *author; /* whose undo list it joins; null is the same as "" */
    const char *group;  /* an author's successive patches with the same one are undone together; may be null */
    bool transient;     /* drawn, but never journalled, saved or undone */
    bool exact;         /* add no steps: neither to delete what loses its owner, nor those of the deletion rule */
    bool permanent;     /* cannot be undone */
    json_t *report;     /* an object in which the deletion rule may say what it did; may be null */
} patch;

/* These append a step. They take over the reference to `components` and `value`. */
void patch_create(json_t *steps, const char *id, json_t *components);
void patch_destroy(json_t *steps, const char *id);
void patch_rename(json_t *steps, const char *id, const char *new_id);
void patch_set(json_t *steps, const char *id, const char *component, const char *field, json_t *value);
void patch_unset(json_t *steps, const char *id, const char *component, const char *field);

/* Appends the steps that turn one `entities` object into another, field by field. */
void patch_add_difference(json_t *steps, json_t *from, json_t *to);
void patch_add_entity_difference(json_t *steps, const char *id, json_t *from, json_t *to);

bool patch_id_is_valid(const char *id, scrim_status *status);
