/* Change tracking. A write only sets a bit on its page. When a watch is polled, those bits go to every watch of the
 * component, and each compares the slots with what it last told. */
#include "storage.h"

typedef struct watch_page {
    uint64_t pending[PAGE_WORDS];
    uint32_t told[PAGE_SLOTS]; /* the generation that was last told to have the component, or zero */
} watch_page;

struct scrim_watch {
    scrim_world *world;
    uint32_t id;
    uint32_t lowest; /* no index below this is pending */
    bitset pending_pages;
    ARRAY(watch_page *) pages;
};

static void tell(scrim_watch *watch, uint32_t number, const uint64_t slots[PAGE_WORDS])
{
    while (watch->pages.count <= number)
        ARRAY_PUSH(watch->pages, NULL);
    if (!watch->pages.items[number])
        watch->pages.items[number] = NEW(watch_page);
    for (uint32_t word = 0; word < PAGE_WORDS; word++)
        watch->pages.items[number]->pending[word] |= slots[word];
    bitset_add(&watch->pending_pages, number);
    watch->lowest = MIN(watch->lowest, number * PAGE_SLOTS);
}

void ecs_watches_tell(scrim_world *world, uint32_t id, uint32_t number, const uint64_t slots[PAGE_WORDS])
{
    ARRAY_EACH (watch, world->watches)
        if ((*watch)->id == id)
            tell(*watch, number, slots);
}

void ecs_watches_tell_all(scrim_world *world, uint32_t id, const ecs_column *column)
{
    BITSET_EACH (number, column->occupied) {
        ecs_watches_tell(world, id, number, column->pages.items[number]->present);
        if (column->live)
            ecs_watches_tell(world, id, number, column->pages.items[number]->touched);
    }
}

bool ecs_watches_exist(const scrim_world *world, uint32_t id)
{
    ARRAY_EACH (watch, world->watches)
        if ((*watch)->id == id)
            return true;
    return false;
}

static void hand_over_touches(scrim_world *world, uint32_t id)
{
    ecs_column *column = world->columns.items[id];
    /* This is also what keeps a frozen column from being written. */
    if (!column->untold.count)
        return;
    BITSET_EACH (number, column->untold) {
        ecs_page *page = column->pages.items[number];
        ecs_watches_tell(world, id, number, page->touched);
        memset(page->touched, 0, sizeof page->touched);
        page->hot = false;
    }
    column->untold.count = 0;
}

scrim_watch *scrim_watch_create(scrim_world *world, scrim_component component)
{
    const ecs_type *type = ecs_type_of(world, component);
    if (world->role == WORLD_SNAPSHOT || (component.id && (!type || type->desc.is_interface)))
        return NULL;
    hand_over_touches(world, component.id);
    scrim_watch *watch = NEW(scrim_watch);
    *watch = (scrim_watch){.world = world, .id = component.id};
    ARRAY_PUSH(world->watches, watch);
    const ecs_column *column = world->columns.items[component.id];
    BITSET_EACH (number, column->occupied)
        tell(watch, number, column->pages.items[number]->present);
    return watch;
}

void scrim_watch_destroy(scrim_watch *watch)
{
    if (!watch)
        return;
    size_t at = 0;
    while (watch->world->watches.items[at] != watch)
        at++;
    ARRAY_SWAP_REMOVE(watch->world->watches, at);
    ARRAY_EACH (page, watch->pages)
        free(*page);
    ARRAY_FREE(watch->pages);
    ARRAY_FREE(watch->pending_pages);
    free(watch);
}

/* Moves `lowest` to the first pending index, if there is one. */
static bool find_pending(scrim_watch *watch)
{
    bitset *pages = &watch->pending_pages;
    for (uint32_t number; (number = bits_next(pages->items, pages->count, ecs_page_of(watch->lowest))) != BITS_NONE;) {
        watch->lowest = MAX(watch->lowest, number * PAGE_SLOTS);
        uint32_t slot = bits_next(watch->pages.items[number]->pending, PAGE_WORDS, ecs_slot_of(watch->lowest));
        if (slot != BITS_NONE) {
            watch->lowest = number * PAGE_SLOTS + slot;
            return true;
        }
        pages->items[number / 64] &= ~bits_one(number);
    }
    pages->count = 0;
    watch->lowest = MAX_PAGES * PAGE_SLOTS;
    return false;
}

static scrim_change settle(scrim_watch *watch, uint32_t index, scrim_entity *entity)
{
    const scrim_world *world = watch->world;
    uint32_t number = ecs_page_of(index), slot = ecs_slot_of(index);
    watch_page *page = watch->pages.items[number];
    bool present = ecs_column_word(world->columns.items[watch->id], number, slot / 64) & bits_one(slot);
    uint32_t now = present ? ecs_world_generation(world, index) : 0, told = page->told[slot];
    if (told && told != now) {
        /* The slot stays pending, as another entity may have taken it. */
        page->told[slot] = 0;
        *entity = ecs_entity_make(index, told);
        return SCRIM_REMOVED;
    }
    page->pending[slot / 64] &= ~bits_one(slot);
    if (!now)
        return SCRIM_NO_CHANGE;
    page->told[slot] = now;
    *entity = ecs_entity_make(index, now);
    return told ? SCRIM_CHANGED : SCRIM_ADDED;
}

scrim_change scrim_watch_next(scrim_watch *watch, scrim_entity *entity)
{
    *entity = (scrim_entity){0};
    if (!watch)
        return SCRIM_NO_CHANGE;
    hand_over_touches(watch->world, watch->id);
    scrim_change change = SCRIM_NO_CHANGE;
    while (!change && find_pending(watch))
        change = settle(watch, watch->lowest, entity);
    return change;
}
