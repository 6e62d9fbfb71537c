/* What passes between a show and the equipment around it, as plain data. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"
#include "show/timecode.h"

typedef enum message_kind {
    MESSAGE_OSC,      /* `address` and `arguments` */
    MESSAGE_MIDI,     /* `bytes`: one whole message, with its status byte */
    MESSAGE_UDP,      /* `bytes`: one datagram. Coming in, `port` is where it arrived */
    MESSAGE_DMX,      /* coming in: `bytes` are the levels of `universe`, from channel 1; none once it is lost */
    MESSAGE_PJLINK,   /* going out: `address` is a command such as "POWR 1", with `password` */
    MESSAGE_TIMECODE, /* coming in: a `reading`. `port` is the sound channel of LTC, and 0 for MTC */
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
    timecode_reading reading;

    /* Where it goes: a name or an address, or for MIDI, a part of a port's name. Coming in, the name of the MIDI port,
     * or the part of a name that chose the sound input. */
    const char *host;
    int port;
    const char *password;

    struct receipt *receipt; /* coming in, while somebody watches: see show/receipt.h */
} message;

typedef ARRAY(const message *) message_list;

/* A shared copy of `like` and of everything that it points to. */
const message *message_create(const message *like);

/* How many of a datagram's bytes come before the line ends and zeros at its end. */
size_t message_size_without_line_end(const uint8_t *bytes, size_t size);
