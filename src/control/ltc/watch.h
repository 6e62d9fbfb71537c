/* A thread that keeps the sound inputs that a show chases open, as they come and go. */
#pragma once

#include "gate.h"
#include "mailbox.h"

typedef struct ltc_watch ltc_watch;

/* It uses only those parts of the gate that any thread may. */
ltc_watch *ltc_watch_start(gate *into, mailbox *heard);
void ltc_watch_stop(ltc_watch *self); /* accepts null */
