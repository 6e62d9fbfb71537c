/* Preparing: working out what a component's fields amount to when they are read, so that a running show need not. */
#pragma once

#include "base/log.h"
#include "ecs/places.h"

/* What whoever reads the component offers. Each `field` is the name of one of the component's, for messages. */
struct ecs_preparer {
    const scrim_world *world;
    /* An error refuses the file or the edit. */
    void (*complain)(const ecs_preparer *self, log_level level, const char *field, const char *message);
    /* Reads JSON as a value of `like`, which lies at `place`, or complains. Text comes back as a shared block. */
    bool (*read)(const ecs_preparer *self, const char *field, const scrim_field *like, const ecs_place *place,
                 const char *json, ecs_value *value);
    /* An unlisted entity with a template's components, which lasts while some component asks for it and follows the
     * template's file. While there is no such template, which is a warning, it has none. */
    scrim_entity (*prototype)(const ecs_preparer *self, const char *field, const char *template_name);
};

/* Gives a type that is not yet installed a `prepare`. Its struct must begin with a pointer that is in no table, which
 * then holds the result as a long value. */
void ecs_type_set_prepare(ecs_type *type, ecs_prepare *prepare);

/* Both return null, so that giving up is one line. */
PRINTF_LIKE(3) const void *ecs_prepare_refuse(const ecs_preparer *with, const char *field, const char *format, ...);
PRINTF_LIKE(3) const void *ecs_prepare_warn(const ecs_preparer *with, const char *field, const char *format, ...);
