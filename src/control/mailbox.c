#include "mailbox.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/shared.h"

static void release_all(message_list *list)
{
    ARRAY_EACH (each, *list)
        shared_release(*each);
    list->count = 0;
}

void message_list_finish(message_list *list)
{
    release_all(list);
    ARRAY_FREE(*list);
}

bool mailbox_init(mailbox *self, size_t limit)
{
    *self = (mailbox){.limit = limit, .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    if (self->bell < 0)
        return false;
    monitor_init(&self->guard);
    ARRAY_RESERVE(self->waiting, limit);
    return true;
}

void mailbox_finish(mailbox *self)
{
    if (!self->limit || self->bell < 0)
        return;
    message_list_finish(&self->waiting);
    monitor_finish(&self->guard);
    close(self->bell);
}

bool mailbox_post(mailbox *self, const message *posted)
{
    monitor_lock(&self->guard);
    size_t before = self->waiting.count;
    if (before < self->limit)
        ARRAY_PUSH(self->waiting, shared_retain(posted));
    monitor_unlock(&self->guard);
    if (!before)
        mailbox_ring(self);
    return before < self->limit;
}

void mailbox_ring(mailbox *self)
{
    eventfd_write(self->bell, 1);
}

void mailbox_wait(mailbox *self, int timeout_ms)
{
    poll(&(struct pollfd){self->bell, POLLIN}, 1, timeout_ms);
}

void mailbox_collect(mailbox *self, message_list *list)
{
    release_all(list);
    ARRAY_RESERVE(*list, self->limit);
    eventfd_read(self->bell, &(eventfd_t){0});
    monitor_lock(&self->guard);
    message_list full = self->waiting;
    self->waiting = *list;
    monitor_unlock(&self->guard);
    *list = full;
}
