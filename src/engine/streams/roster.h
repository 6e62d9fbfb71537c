/* The senders and receivers that one snapshot wants: a shared block, which holds a reference to each. */
#pragma once

#include "show/streams.h"
#include "streams/programme.h"

typedef struct roster_stream {
    scrim_entity entity;
    const char *id;
    sender_desc desc;
    sender *sending;
} roster_stream;

typedef struct roster_input {
    scrim_entity entity;
    const char *id;
    int64_t timeout_ns;
    receiver_desc desc;
    receiver *receiving;
    size_t leader; /* the first input with the same address, whose receiver it shares */
} roster_input;

typedef struct roster {
    ARRAY(roster_stream) streams;
    ARRAY(roster_input) inputs;
    programme *sound; /* if a stream has the show's sound */
} roster;

/* Takes over from `old` whatever is still wanted, stops the rest, waits for that to end, and starts what is new. A null
 * world wants nothing, and a null `old` has nothing. */
const roster *roster_follow(const roster *old, const scrim_world *world, logger log);
