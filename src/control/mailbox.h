/* A bounded queue of messages from any thread to one that waits on a descriptor. */
#pragma once

#include "base/thread.h"
#include "show/message.h"

typedef struct mailbox {
    monitor guard;
    message_list waiting;
    size_t limit;
    int bell; /* is readable from a post or a ring until the next collection */
} mailbox;

/* False, with errno set, if the process has no descriptor left. */
bool mailbox_init(mailbox *self, size_t limit);
void mailbox_finish(mailbox *self);

/* Retains the message, or returns false if the box is full. It never allocates. */
bool mailbox_post(mailbox *self, const message *posted);
void mailbox_ring(mailbox *self);
/* Waits for the bell, but no longer than that. */
void mailbox_wait(mailbox *self, int timeout_ms);
/* Releases what `list` holds, and moves into it all that is waiting. */
void mailbox_collect(mailbox *self, message_list *list);

void message_list_finish(message_list *list);
