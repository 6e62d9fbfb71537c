/* What a tick made of a message from outside, for somebody who is watching. */
#pragma once

#include <stdatomic.h>

#include "show/message.h"
#include "show/run.h"

typedef enum receipt_effect {
    RECEIPT_NONE,      /* until it is settled */
    RECEIPT_DISABLED,  /* it triggered a behaviour that is disabled, */
    RECEIPT_HELD_BACK, /* one that its `if` or its `cooldown` stopped, */
    RECEIPT_WAITING,   /* one that is now waiting, */
    RECEIPT_FIRED,     /* or one that acted */
    RECEIPT_TAKEN,     /* a DMX mapping or a chase acted on it */
} receipt_effect;

enum { RECEIPT_MOST_TAKERS = 4 };

typedef struct receipt_taker {
    scrim_entity entity;
    receipt_effect effect;
} receipt_taker;

/* The show thread writes it. Others may read the rest once it is `settled`. */
typedef struct receipt {
    atomic_bool settled;
    bool disarmed;
    size_t count; /* of which only the first few are listed */
    receipt_taker takers[RECEIPT_MOST_TAKERS];
} receipt;

/* A copy of the message that has one. */
const message *receipt_attach(const message *heard);

/* For systems. They do nothing for a message with no receipt. */
void receipt_note_trigger(const message *heard, scrim_entity triggered);
void receipt_note_taken(const message *heard, scrim_entity taker);
/* For the end of the tick that had it. */
void receipt_settle(const message *heard, const show_run *run);
