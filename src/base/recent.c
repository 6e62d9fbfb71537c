#include "base/recent.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/thread.h"

/* Whoever exchanges an item out of its slot owns it. A reader borrows one in that way, so a writer never waits. */
struct recent {
    monitor readers;
    atomic_llong count;
    int64_t capacity;
    _Atomic(recent_item *) slots[];
};

static void item_free(recent_item *item)
{
    if (item)
        shared_release(item->block);
    free(item);
}

recent *recent_create(size_t capacity)
{
    recent *self = memory_zeroed(sizeof *self + capacity * sizeof *self->slots);
    monitor_init(&self->readers);
    self->capacity = (int64_t)capacity;
    return self;
}

void recent_destroy(recent *self)
{
    if (!self)
        return;
    for (int64_t i = 0; i < self->capacity; i++)
        item_free(self->slots[i]);
    monitor_finish(&self->readers);
    free(self);
}

void recent_add(recent *self, const void *block)
{
    recent_item *item = NEW(recent_item);
    *item = (recent_item){atomic_fetch_add(&self->count, 1) + 1, clock_now_ns(), block};
    item_free(atomic_exchange(&self->slots[item->number % self->capacity], item));
}

int64_t recent_count(const recent *self)
{
    return self->count;
}

/* Its number is 0 if the slot is empty. */
static recent_item copy_slot(recent *self, int64_t number)
{
    _Atomic(recent_item *) *slot = &self->slots[number % self->capacity];
    recent_item *borrowed = atomic_exchange(slot, NULL), *empty = NULL;
    if (!borrowed)
        return (recent_item){0};
    recent_item copy = *borrowed;
    shared_retain(copy.block);
    if (!atomic_compare_exchange_strong(slot, &empty, borrowed))
        item_free(borrowed);
    return copy;
}

bool recent_next(recent *self, recent_item *item)
{
    bool found = false;
    monitor_lock(&self->readers);
    for (int64_t passed = item->number; !found && passed < self->count;) {
        const int64_t wanted = MAX(passed, self->count - self->capacity) + 1;
        const recent_item copy = copy_slot(self, wanted);
        if ((found = copy.number == wanted))
            *item = copy;
        else
            shared_release(copy.block);
        if (copy.number < wanted) /* its writer has not finished */
            break;
        passed = wanted;
    }
    monitor_unlock(&self->readers);
    return found;
}
