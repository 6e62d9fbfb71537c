#include "show/message.h"

#include <string.h>

#include "base/shared.h"

static const char *attach_text(message *block, const char *text)
{
    return text ? shared_attach_text(block, text) : NULL;
}

const message *message_create(const message *like)
{
    message *made = shared_create(sizeof *made, NULL);
    *made = *like;
    made->address = attach_text(made, like->address);
    made->host = attach_text(made, like->host);
    made->password = attach_text(made, like->password);
    made->bytes = like->size ? memcpy(shared_attach(made, like->size), like->bytes, like->size) : NULL;
    message_argument *arguments = shared_attach(made, like->argument_count * sizeof *arguments);
    for (size_t i = 0; i < like->argument_count; i++) {
        arguments[i] = like->arguments[i];
        arguments[i].text = attach_text(made, like->arguments[i].text);
    }
    made->arguments = arguments;
    return made;
}

size_t message_size_without_line_end(const uint8_t *bytes, size_t size)
{
    while (size && (!bytes[size - 1] || bytes[size - 1] == '\r' || bytes[size - 1] == '\n'))
        size--;
    return size;
}
