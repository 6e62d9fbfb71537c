/* Following a document entity by entity, and streaming numbers into it without JSON. */
#pragma once

#include "doc/document.h"

/* An entity as an edit has left it. It may be no different. All of this is borrowed. */
typedef struct doc_change {
    void **tag;     /* the observer's own, at first null. It stays at this address while the entity exists */
    const char *id; /* a shared block */
    json_t *set;    /* null unless it is lasting */
    json_t *values; /* with its template's and transient ones, but no defaults. Null if it is gone */
    const void *streamed;
    const char *streamer;
    bool only_streamed; /* so it exists, and `set` and `values` are not given */
} doc_change;

/* Hears the end of every edit, refused or not, and of every change to the tables. It must clear the tag of what is
 * gone. */
typedef struct doc_observer {
    void (*hear)(void *context, const doc_change *changes, size_t count);
    void *context;
} doc_observer;

/* Tells a new observer of all that exists. */
void doc_set_observer(document *self, doc_observer observer);
void *doc_tag(const document *self, const char *id);

enum { DOC_MOST_STREAMED_BYTES = 40 };

/* Numbers that lie over the first `bytes` of a component, which the caller has checked. They are transient values of
 * the author's, and end in the same ways. An entity has one such stream, the latest. */
typedef struct doc_stream {
    const char *author; /* a shared block */
    scrim_component component;
    size_t bytes;
} doc_stream;

/* The entity is the one with that tag, and is passed over unless it has the component. Call doc_stream_flush() after
 * the last. */
void doc_stream_put(document *self, const doc_stream *stream, void **tag, const void *numbers);
void doc_stream_flush(document *self);
