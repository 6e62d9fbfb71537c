/* The rules between entities: references, owners, unique texts, cycles and depth. */
#include "model/model.h"

#include <string.h>

#include "ecs/names.h"

enum { MOST_IDS_TO_GUESS_FROM = 2000 };

static char *address_of(const document *self, const mention *at)
{
    const char *component = ecs_type_of(self->world, at->component)->desc.name;
    return text_format("%s/%s%s%s", at->from->id, component, *at->top->name ? "/" : "", at->top->name);
}

static bool suits(const document *self, const record *candidate, const char *target)
{
    if (!candidate->values || !target)
        return candidate->values != NULL;
    scrim_component wanted = scrim_component_find(self->world, target);
    return scrim_get(self->world, candidate->entity, wanted) ||
           ecs_implementer(self->world, candidate->entity, wanted, (scrim_component){0}).id;
}

static const char *nearest_id(const document *self, const mention *at)
{
    text_guess guess = {.wanted = at->to->id};
    const record *each;
    for (size_t cursor = 0; self->records.count < MOST_IDS_TO_GUESS_FROM && (each = map_next(&self->records, &cursor));)
        if (suits(self, each, at->leaf->target) && !prototype_is(each->id))
            text_guess_offer(&guess, each->id);
    return guess.best;
}

static void check_target(const document *self, const mention *at, problems *found)
{
    if (at->leaf->unique || at->to->ruled || prototype_is(at->to->id) || suits(self, at->to, at->leaf->target))
        return;
    char *address = address_of(self, at);
    const char *nearest = problems_are_few(found) ? nearest_id(self, at) : NULL;
    if (at->to->values)
        problems_add(found, LOG_WARNING, "%s: \"%s\" has no %s, so it matches nothing", address, at->to->id,
                     at->leaf->target);
    else
        problems_add(found, LOG_WARNING, "%s: there is no entity \"%s\", so it matches nothing%s%s%s", address,
                     at->to->id, nearest ? "; the nearest is \"" : "", nearest ? nearest : "", nearest ? "\"" : "");
    free(address);
}

/* A reference that was not just made. A transient entity's, such as an editor's selection, is no fault of the show. */
static void check_bystander(const document *self, const mention *at, problems *found)
{
    if (at->from->lasting)
        check_target(self, at, found);
}

void rules_check_references_to(const document *self, const record *target, problems *found)
{
    for (const mention *each = target->in; each; each = each->next_in)
        check_bystander(self, each, found);
}

/* Only the later of two is told, so that a clash is one message. */
static void check_sole(const document *self, const mention *at, problems *found)
{
    if (!at->leaf->unique && !(at->owned && at->to->owners > 1))
        return;
    const mention *rival = at->next_in;
    while (rival && rival->owned != at->owned)
        rival = rival->next_in;
    if (!rival)
        return;
    char *address = address_of(self, at), *other = address_of(self, rival);
    if (at->owned)
        problems_add(found, LOG_ERROR, "%s: \"%s\" belongs to %s already, and can have only one owner", address,
                     at->to->id, other);
    else
        problems_add(found, LOG_ERROR, "%s: must be unique, but %s is \"%s\" too", address, other,
                     strchr(strchr(at->to->id + 1, '/') + 1, '/') + 1);
    free(address);
    free(other);
}

typedef ARRAY(const mention *) trail;

typedef struct search {
    trail way;
    ARRAY(record *) shifted; /* those below one whose depth has changed */
    size_t errors_before;
} search;

static void report_cycle(const document *self, const trail *way, problems *found)
{
    const mention *closing = ARRAY_LAST(*way);
    size_t first = 0;
    while (way->items[first]->from != closing->to)
        first++;
    text_buffer names = {0};
    for (size_t i = first; i < way->count; i++)
        text_add_format(&names, "%s -> ", way->items[i]->from->id);
    char *address = address_of(self, closing);
    problems_add(found, LOG_ERROR, "%s: this makes a cycle: %s%s", address, names.data, closing->to->id);
    free(address);
    free(names.data);
}

static const mention *next_edge(const mention *from, bool by_owner)
{
    while (from && !(by_owner ? from->owned : from->acyclic))
        from = from->next_out;
    return from;
}

/* Once all above it are measured. Those below are looked at only if that has changed, so a drag costs nothing here. */
static void measure_depth(const document *self, record *at, search *work, problems *found)
{
    const mention *longest = NULL;
    for (const mention *each = next_edge(at->out, false); each; each = next_edge(each->next_out, false))
        longest = longest && longest->to->depth >= each->to->depth ? longest : each;
    const uint32_t depth = longest ? longest->to->depth + 1 : 0;
    if (depth == at->depth)
        return;
    at->depth = depth;
    for (const mention *each = at->in; each; each = each->next_in)
        if (each->acyclic)
            ARRAY_PUSH(work->shifted, each->from);
    if (depth > DOC_MOST_PARENTS && found->errors == work->errors_before) {
        char *address = address_of(self, longest);
        problems_add(found, LOG_ERROR, "%s: parents can be nested at most %d deep", address, DOC_MOST_PARENTS);
        free(address);
    }
}

/* Depth first, without recursion, as a file can make the way as long as it likes. */
static void search_cycles(document *self, record *start, bool by_owner, search *work, problems *found)
{
    trail *way = &work->way;
    const uint64_t open = self->visit - 1, closed = self->visit;
    if (start->visited == closed)
        return;
    record *at = start;
    at->visited = open;
    for (const mention *edge = next_edge(at->out, by_owner);;) {
        if (edge) {
            ARRAY_PUSH(*way, edge);
            if (edge->to->visited < open) {
                at = edge->to;
                at->visited = open;
                edge = next_edge(at->out, by_owner);
                continue;
            }
            if (edge->to->visited == open)
                report_cycle(self, way, found);
        } else {
            at->visited = closed;
            if (!by_owner)
                measure_depth(self, at, work, found);
            if (!way->count)
                return;
        }
        const mention *back = way->items[--way->count];
        at = back->from;
        edge = next_edge(back->next_out, by_owner);
    }
}

void rules_check(document *self, record *const *changed, size_t count, bool crowded, problems *found)
{
    for (size_t i = 0; i < count; i++) {
        for (const mention *each = changed[i]->out; each && !crowded; each = each->next_out) {
            if (each->round != self->round)
                continue;
            check_target(self, each, found);
            check_sole(self, each, found);
        }
        for (const mention *each = changed[i]->in; each && changed[i]->shrunk; each = each->next_in)
            if (each->round != self->round)
                check_bystander(self, each, found);
        changed[i]->shrunk = false;
    }
    search work = {.errors_before = found->errors};
    for (int by_owner = 0; by_owner < 2; by_owner++) {
        self->visit += 2;
        for (size_t i = 0; i < count; i++)
            search_cycles(self, changed[i], by_owner, &work, found);
        while (work.shifted.count)
            search_cycles(self, work.shifted.items[--work.shifted.count], by_owner, &work, found);
    }
    ARRAY_FREE(work.way);
    ARRAY_FREE(work.shifted);
}
