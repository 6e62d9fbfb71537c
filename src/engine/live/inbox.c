#include "live/inbox.h"

#include <string.h>

/* For one tick: far more than every desk at once, and few enough to obey within it. */
enum { MOST_WAITING_INPUTS = 8192 };

void inbox_init(inbox *self)
{
    atomic_init(&self->newest, NULL);
    atomic_init(&self->unawaited_inputs, 0);
    bell_init(&self->doorbell);
}

void inbox_finish(inbox *self)
{
    for (request *each = inbox_take(self), *next; each; each = next) {
        next = each->next;
        inbox_end(self, each);
    }
    bell_finish(&self->doorbell);
}

static void push(inbox *self, request *added)
{
    added->next = atomic_load(&self->newest);
    while (!atomic_compare_exchange_weak(&self->newest, &added->next, added))
        continue;
}

void inbox_await(inbox *self, request *asked)
{
    asked->awaited = true;
    bell_init(&asked->done);
    push(self, asked);
    bell_ring(&self->doorbell);
    bell_wait(&asked->done);
    bell_finish(&asked->done);
}

static void finish_inputs(show_input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        show_input_finish(&inputs[i]);
}

bool inbox_post(inbox *self, show_input *inputs, size_t count)
{
    if (atomic_fetch_add(&self->unawaited_inputs, count) + count > MOST_WAITING_INPUTS) {
        atomic_fetch_sub(&self->unawaited_inputs, count);
        finish_inputs(inputs, count);
        return false;
    }
    request *posted = memory_zeroed(sizeof *posted + count * sizeof *inputs);
    posted->inputs = (show_input *)(posted + 1);
    posted->input_count = count;
    if (count)
        memcpy(posted->inputs, inputs, count * sizeof *inputs);
    push(self, posted);
    return true;
}

request *inbox_take(inbox *self)
{
    request *oldest = NULL;
    for (request *each = atomic_exchange(&self->newest, NULL), *older; each; each = older) {
        older = each->next;
        each->next = oldest;
        oldest = each;
    }
    return oldest;
}

void inbox_end(inbox *self, request *done)
{
    finish_inputs(done->inputs, done->input_count);
    if (done->awaited) {
        bell_ring(&done->done);
        return;
    }
    atomic_fetch_sub(&self->unawaited_inputs, done->input_count);
    free(done);
}
