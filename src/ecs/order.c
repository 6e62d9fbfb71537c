/* The order of systems, from the flow of data between them. */
#include "base/text.h"
#include "catalog.h"

static const int stages[] = {[SCRIM_PREVIOUS] = 0, [SCRIM_WRITE] = 1, [SCRIM_MODIFY] = 2, [SCRIM_READ] = 3};

/* A component or interface that both terms stand for, or zero. */
static uint32_t common_ground(const ecs_catalog *catalog, ecs_term a, ecs_term b)
{
    if (a.id == b.id)
        return a.id;
    const uint32_t *left = catalog->entries.items[a.id].members, *right = catalog->entries.items[b.id].members;
    while (*left && *right && *left != *right) {
        if (*left < *right)
            left++;
        else
            right++;
    }
    return *left == *right ? *left : 0;
}

/* The component because of which one system must run before another, or zero. */
static uint32_t flow(const ecs_catalog *catalog, size_t from, size_t to)
{
    const ecs_terms *first = &catalog->systems.items[from]->terms, *second = &catalog->systems.items[to]->terms;
    for (uint32_t i = 0; from != to && i < first->count; i++) {
        for (uint32_t j = 0; j < second->count; j++) {
            ecs_term a = first->items[i], b = second->items[j];
            uint32_t id = stages[ecs_term_use(a)] < stages[ecs_term_use(b)] ? common_ground(catalog, a, b) : 0;
            if (id)
                return id;
        }
    }
    return 0;
}

/* `waits` has, for each system, how many others it still waits for, or this once it has its place. */
enum { PLACED = -1 };

static size_t first_awaited(const ecs_catalog *catalog, const int *waits, size_t system)
{
    size_t other = 0;
    while (waits[other] == PLACED || !flow(catalog, other, system))
        other++;
    return other;
}

static void name_cycle(const ecs_catalog *catalog, const int *waits, scrim_status *status)
{
    /* Every system that is left waits for another, so a long enough walk ends inside a cycle. */
    size_t start = 0;
    while (waits[start] == PLACED)
        start++;
    for (size_t i = 0; i < catalog->systems.count; i++)
        start = first_awaited(catalog, waits, start);

    text_buffer text = {0};
    size_t system = start;
    do {
        size_t awaited = first_awaited(catalog, waits, system);
        text_add_format(&text, "%s\"%s\" must follow \"%s\" because of \"%s\"", text.size ? ", and " : "",
                        catalog->systems.items[system]->name, catalog->systems.items[awaited]->name,
                        catalog->entries.items[flow(catalog, awaited, system)].type->desc.name);
        system = awaited;
    } while (system != start);
    status_set(status, "the systems would form a cycle: %s", text.data);
    free(text.data);
}

static bool place_next(ecs_catalog *catalog, int *waits)
{
    size_t count = catalog->systems.count, ready = 0;
    while (ready < count && waits[ready] != 0)
        ready++;
    if (ready == count)
        return false;
    waits[ready] = PLACED;
    ARRAY_PUSH(catalog->order, ready);
    for (size_t other = 0; other < count; other++)
        waits[other] -= flow(catalog, ready, other) != 0;
    return true;
}

bool ecs_catalog_order(ecs_catalog *catalog, scrim_status *status)
{
    size_t count = catalog->systems.count;
    int *waits = memory_zeroed(count * sizeof *waits);
    for (size_t to = 0; to < count; to++)
        for (size_t from = 0; from < count; from++)
            waits[to] += flow(catalog, from, to) != 0;
    while (place_next(catalog, waits))
        continue;
    bool ordered = catalog->order.count == count;
    if (!ordered)
        name_cycle(catalog, waits, status);
    free(waits);
    return ordered;
}
