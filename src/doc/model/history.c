#include "model/history.h"

#include "base/memory.h"
#include "base/text.h"

enum { MOST_UNDO_STEPS = 10000, MOST_AUTHORS = 256 };

typedef struct author_history {
    char *name;
    char *open_group;
    json_t *sides[2];
    uint64_t last_turn;
} author_history;

static void close_group(author_history *author)
{
    free(author->open_group);
    author->open_group = NULL;
}

static void author_destroy(author_history *author)
{
    close_group(author);
    json_decref(author->sides[HISTORY_UNDO]);
    json_decref(author->sides[HISTORY_REDO]);
    free(author->name);
    free(author);
}

/* Each run of a script is another author, and an installation may see one a minute for years. */
static void forget_idlest_author(history *self)
{
    size_t cursor = 0;
    author_history *idlest = map_next(&self->authors, &cursor);
    for (author_history *each; (each = map_next(&self->authors, &cursor));)
        idlest = each->last_turn < idlest->last_turn ? each : idlest;
    map_remove(&self->authors, idlest->name);
    author_destroy(idlest);
}

void history_add(history *self, const char *author, const char *group, json_t *inverse)
{
    author_history *own = map_get(&self->authors, author);
    if (!own) {
        if (self->authors.count == MOST_AUTHORS)
            forget_idlest_author(self);
        own = NEW(author_history);
        *own = (author_history){.name = text_copy(author), .sides = {json_array(), json_array()}};
        map_put(&self->authors, own->name, own);
    }
    own->last_turn = ++self->turns;
    json_array_clear(own->sides[HISTORY_REDO]);
    if (group && text_equal(group, own->open_group)) {
        json_array_extend(history_peek(self, author, HISTORY_UNDO), inverse);
        return;
    }
    close_group(own);
    own->open_group = group ? text_copy(group) : NULL;
    json_array_append(own->sides[HISTORY_UNDO], inverse);
    if (json_array_size(own->sides[HISTORY_UNDO]) > MOST_UNDO_STEPS)
        json_array_remove(own->sides[HISTORY_UNDO], 0);
}

json_t *history_peek(const history *self, const char *author, history_side side)
{
    const author_history *own = map_get(&self->authors, author);
    size_t count = own ? json_array_size(own->sides[side]) : 0;
    return count ? json_array_get(own->sides[side], count - 1) : NULL;
}

void history_turn(history *self, const char *author, history_side side, json_t *inverse)
{
    author_history *own = map_get(&self->authors, author);
    own->last_turn = ++self->turns;
    close_group(own);
    json_array_remove(own->sides[side], json_array_size(own->sides[side]) - 1);
    if (inverse)
        json_array_append(own->sides[!side], inverse);
}

void history_finish(history *self)
{
    author_history *each;
    for (size_t cursor = 0; (each = map_next(&self->authors, &cursor));)
        author_destroy(each);
    map_finish(&self->authors);
}
