/* What passes between a show and the equipment around it, as plain data. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

typedef enum message_kind {
    MESSAGE_OSC,    /* `address` and `arguments` */
    MESSAGE_MIDI,   /* `bytes`: one whole message, with its status byte */
    MESSAGE_UDP,    /* `bytes`: one datagram. Coming in, `port` is where it arrived */
    MESSAGE_DMX,    /* coming in: `bytes` are the levels of `universe`, from channel 1 */
    MESSAGE_PJLINK, /* going out: `address` is a command such as "POWR 1", with `password` */
} message_kind;

typedef struct message_argument {
    const char *text; /* null for a number */
    double number;
    bool whole; /* an integer, not a float */
} message_argument;

/* A shared block (base/shared.h), with all its parts attached. */
typedef struct message {
    message_kind kind;
    const char *address;
    const message_argument *arguments;
    size_t argument_count;
    const uint8_t *bytes;
    size_t size;
    int universe;

    const char *host; /* where it goes: a name or an address, or for MIDI, a part of a port's name */
    int port;
    const char *password;
} message;

typedef ARRAY(const message *) message_list;

/* A shared copy of `like` and of everything that it points to. */
const message *message_create(const message *like);
