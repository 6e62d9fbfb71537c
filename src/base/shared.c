#include "base/shared.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"

typedef struct attachment {
    alignas(max_align_t) struct attachment *next;
} attachment;

typedef struct header {
    alignas(max_align_t) atomic_size_t references;
    void (*finish)(void *block);
    attachment *attachments;
} header;

static header *header_of(const void *block)
{
    return (header *)block - 1;
}

void *shared_create(size_t size, void (*finish)(void *block))
{
    header *head = memory_zeroed(sizeof *head + size);
    atomic_init(&head->references, 1);
    head->finish = finish;
    return head + 1;
}

const char *shared_text(const char *text)
{
    if (!text)
        return NULL;
    size_t size = strlen(text) + 1;
    return memcpy(shared_create(size, NULL), text, size);
}

void *shared_attach(void *block, size_t size)
{
    attachment *added = memory_zeroed(sizeof *added + size);
    added->next = header_of(block)->attachments;
    header_of(block)->attachments = added;
    return added + 1;
}

const char *shared_attach_text(void *block, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(shared_attach(block, size), text, size);
}

void *shared_retain(const void *block)
{
    if (block)
        atomic_fetch_add_explicit(&header_of(block)->references, 1, memory_order_relaxed);
    return (void *)block;
}

void shared_release(const void *block)
{
    if (!block)
        return;
    header *head = header_of(block);
    if (atomic_fetch_sub_explicit(&head->references, 1, memory_order_acq_rel) != 1)
        return;
    if (head->finish)
        head->finish(head + 1);
    for (attachment *next; head->attachments; head->attachments = next) {
        next = head->attachments->next;
        free(head->attachments);
    }
    free(head);
}

bool shared_is_sole(const void *block)
{
    return block && atomic_load_explicit(&header_of(block)->references, memory_order_acquire) == 1;
}
