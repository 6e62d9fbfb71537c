#include "model/model.h"

#include <assert.h>
#include <string.h>

#include "base/shared.h"
#include "model/steps.h"

struct streamed {
    doc_stream from;
    unsigned char numbers[DOC_MOST_STREAMED_BYTES];
};

void observer_tell(document *self)
{
    if (!self->observer.hear)
        return;
    self->changes.count = 0;
    ARRAY_EACH (each, self->noted) {
        record *subject = *each;
        if (!subject->tag && (!subject->values || prototype_is(subject->id)))
            continue;
        const streamed *over = subject->over;
        doc_change change = {&subject->tag, subject->id, .streamed = over ? over->numbers : NULL,
                             .streamer = over ? over->from.author : NULL,
                             .only_streamed = subject->tag && !subject->reread};
        if (!change.only_streamed) {
            change.set = json_object_get(self->entities, subject->id);
            change.values = subject->values;
        }
        subject->reread = false;
        ARRAY_PUSH(self->changes, change);
    }
    self->observer.hear(self->observer.context, self->changes.items, self->changes.count);
}

void doc_set_observer(document *self, doc_observer observer)
{
    self->observer = observer;
    const char *id;
    json_t *components;
    /* First in the order of their making, which is roughly that of memory. */
    json_object_foreach (observer.hear ? self->entities : NULL, id, components)
        record_for(self, id);
    record *each;
    for (size_t cursor = 0; (each = map_next(&self->records, &cursor));) {
        each->tag = NULL;
        record_note(self, each);
    }
    record_collect(self);
}

void *doc_tag(const document *self, const char *id)
{
    const record *found = map_get(&self->records, id);
    return found ? found->tag : NULL;
}

void stream_forget(record *subject)
{
    if (subject->over)
        shared_release(subject->over->from.author);
    free(subject->over);
    subject->over = NULL;
}

void stream_lay_over(document *self, record *subject)
{
    void *value = subject->over ? scrim_modify(self->world, subject->entity, subject->over->from.component) : NULL;
    if (value)
        memcpy(value, subject->over->numbers, subject->over->from.bytes);
    else
        stream_forget(subject);
}

void doc_stream_put(document *self, const doc_stream *stream, void **tag, const void *numbers)
{
    assert(stream->bytes <= DOC_MOST_STREAMED_BYTES);
    record *subject = (record *)((char *)tag - offsetof(record, tag));
    if (!subject->over || subject->over->from.author != stream->author) {
        stream_forget(subject);
        subject->over = NEW(streamed);
        shared_retain(stream->author);
    }
    subject->over->from = *stream;
    memcpy(subject->over->numbers, numbers, stream->bytes);
    stream_lay_over(self, subject);
    record_note(self, subject);
    self->has_streamed = true;
}

void doc_stream_flush(document *self)
{
    record_collect(self);
}

static bool is_streamed_by(const record *subject, const char *author)
{
    return subject && subject->over && text_equal(subject->over->from.author, author);
}

static void end_stream(document *self, record *subject)
{
    stream_forget(subject);
    record_touch(self, subject, true);
}

void streams_end_all(document *self, const char *author)
{
    record *each;
    for (size_t cursor = 0; self->has_streamed && (each = map_next(&self->records, &cursor));)
        if (is_streamed_by(each, author))
            end_stream(self, each);
}

void streams_end_named(document *self, const patch *edit)
{
    for (size_t i = 0; self->has_streamed && i < json_array_size(edit->steps); i++) {
        step each;
        if (!step_parse(json_array_get(edit->steps, i), &each, NULL))
            continue;
        record *subject = map_get(&self->records, each.new_id ? each.new_id : each.id);
        if (is_streamed_by(subject, edit->author) &&
            (!edit->transient ||
             text_equal(each.component, ecs_type_of(self->world, subject->over->from.component)->desc.name)))
            end_stream(self, subject);
    }
    if (self->pending.count)
        project_quietly(self);
}
