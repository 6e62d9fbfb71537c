#include "doc/limits.h"

#include <string.h>

#include "base/text.h"

/* What Jansson 2.14 allocates on a 64-bit machine, beside the bytes of texts and names. */
enum { OBJECT_BYTES = 224, LIST_BYTES = 128, TEXT_BYTES = 72, ITEM_BYTES = 40, SHOWN_NAME_BYTES = 60 };

typedef struct container {
    const char *start, *name; /* `name` is its opening quote, or null */
    uint32_t items;
} container;

typedef struct gauge {
    const char *text, *end, *source;
    const char *last_quoted;
    container open[DOC_DEEPEST_TEXT];
    int depth;
    uint32_t values;
    uint64_t bytes;
    scrim_status *status;
} gauge;

static bool locate(const gauge *self, const char *place)
{
    size_t line = 1, column = 1;
    for (const char *at = self->text; at < place; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    return status_prefix(self->status, "%s:%zu:%zu", self->source, line, column);
}

/* The closing quote, or the last byte. */
static const char *skip_quoted(const gauge *self, const char *at)
{
    while (at + 1 < self->end && *++at != '"')
        at += *at == '\\' && at + 1 < self->end;
    return at;
}

static bool refuse_crowd(const gauge *self, const container *full)
{
    const size_t length = full->name ? (size_t)(skip_quoted(self, full->name) - full->name) + 1 : 0;
    if (length && length <= SHOWN_NAME_BYTES && text_is_utf8(full->name, length))
        status_set(self->status, "%.*s has more than the limit of %d items", (int)length, full->name, DOC_MOST_ITEMS);
    else
        status_set(self->status, "this has more than the limit of %d items", DOC_MOST_ITEMS);
    return locate(self, full->start);
}

static bool count_item(gauge *self, const char *at)
{
    container *inner = &self->open[self->depth - 1];
    self->bytes += ITEM_BYTES;
    if (++inner->items > DOC_MOST_ITEMS)
        return refuse_crowd(self, inner);
    if (++self->values <= DOC_MOST_VALUES)
        return true;
    status_set(self->status, "there are more than the limit of %d values", DOC_MOST_VALUES);
    return locate(self, at);
}

static bool enter(gauge *self, const char *at, bool named)
{
    if (self->depth == DOC_DEEPEST_TEXT) {
        status_set(self->status, "lists and objects can be nested at most %d deep", DOC_DEEPEST_TEXT);
        return locate(self, at);
    }
    self->open[self->depth++] = (container){at, named ? self->last_quoted : NULL};
    self->bytes += *at == '{' ? OBJECT_BYTES : LIST_BYTES;
    return true;
}

bool doc_json_gauge(const char *text, size_t size, const char *name, uint64_t *cost_bytes, scrim_status *status)
{
    gauge self; /* not zeroed, as most texts are a few bytes long */
    self.text = text, self.end = text + size, self.source = name, self.status = status;
    self.last_quoted = NULL, self.depth = 0, self.values = 0, self.bytes = 0;
    char before = 0;
    for (const char *at = text; at < self.end; at++) {
        const bool closes = *at == ']' || *at == '}', item_is_due = before == ',' || before == '[' || before == '{';
        if (*at > ' ' && item_is_due && !closes && self.depth && !count_item(&self, at))
            return false;
        if (*at == '"') {
            self.last_quoted = at;
            at = skip_quoted(&self, at);
            self.bytes += TEXT_BYTES + (size_t)(at - self.last_quoted);
        } else if ((*at == '[' || *at == '{') && !enter(&self, at, before == ':')) {
            return false;
        }
        self.depth -= closes && self.depth;
        before = *at > ' ' ? *at : before;
    }
    if (cost_bytes)
        *cost_bytes = self.bytes;
    return true;
}
