/* Sends OSC, UDP and PJLink. Each destination has a thread, so one that is slow to find or to answer delays only its
 * own messages, which keep their order. */
#pragma once

#include "base/log.h"
#include "show/message.h"

/* One thread posts, tidies and destroys. */
typedef struct outbox outbox;

outbox *outbox_create(logger log);
/* Waits a moment for what is on its way, and gives up on the rest. */
void outbox_destroy(outbox *self);

void outbox_post(outbox *self, const message *sent);
/* Ends the threads that have long been idle. */
void outbox_tidy(outbox *self);

/* For any thread. */
void outbox_count(outbox *self, bool delivered);
int64_t outbox_total(const outbox *self, bool delivered);
