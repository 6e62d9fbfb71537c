#include "ecs/prepare.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"

void ecs_type_set_prepare(ecs_type *type, ecs_prepare *prepare)
{
    for (uint32_t i = 0; i < type->desc.field_count; i++)
        assert(type->desc.fields[i].offset >= sizeof(void *));
    uint32_t *offsets = shared_attach(type, (type->long_count + 1) * sizeof *offsets);
    memcpy(offsets + 1, type->long_offsets, type->long_count++ * sizeof *offsets);
    type->long_offsets = offsets;
    type->prepare = prepare;
}

static void complain(const ecs_preparer *with, log_level level, const char *field, const char *format,
                     va_list arguments)
{
    text_buffer message = {0};
    text_add_arguments(&message, format, arguments);
    with->complain(with, level, field, message.data);
    free(message.data);
}

const void *ecs_prepare_refuse(const ecs_preparer *with, const char *field, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(with, LOG_ERROR, field, format, arguments);
    va_end(arguments);
    return NULL;
}

const void *ecs_prepare_warn(const ecs_preparer *with, const char *field, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(with, LOG_WARNING, field, format, arguments);
    va_end(arguments);
    return NULL;
}
