/* Handing out indices, in blocks by kind, and taking them back. */
#include "storage.h"

static void open_block(scrim_world *world, uint32_t kind)
{
    uint32_t number = world->blocks.count;
    ecs_world_hot_page(world, world->columns.items[0], number);
    ecs_block *block = &world->blocks.items[number];
    block->kind = kind;
    block->vacant_words = (1U << PAGE_WORDS) - 1;
    memset(block->vacant, 0xff, sizeof block->vacant);
    ARRAY_PUSH(world->kinds.items[kind].roomy, number);
}

static void claim_word(scrim_world *world, ecs_kind *kind)
{
    uint32_t number = ARRAY_LAST(kind->roomy);
    ecs_block *block = &world->blocks.items[number];
    uint32_t word = bits_lowest(block->vacant_words);
    kind->claimed = block->vacant[word];
    kind->first_index = number * PAGE_SLOTS + word * 64;
    kind->page = world->entity_pages[number];
    block->vacant[word] = 0;
    block->vacant_words &= block->vacant_words - 1;
    kind->roomy.count -= !block->vacant_words;
}

/* Takes the lowest claimed index, whose page is hot. */
static inline scrim_entity occupy(scrim_world *world, ecs_kind *kind)
{
    uint64_t bit = kind->claimed & -kind->claimed;
    uint32_t index = kind->first_index + bits_lowest(kind->claimed), word = ecs_slot_of(kind->first_index) / 64;
    ecs_page *page = kind->page;
    uint32_t generation = ++ecs_page_generations(page)[ecs_slot_of(index)];
    kind->claimed ^= bit;
    page->present[word] |= bit;
    page->touched[word] |= bit;
    world->columns.items[0]->count++;
    return ecs_entity_make(index, generation);
}

static bool has_room(const ecs_kind *kind)
{
    return kind->claimed || kind->roomy.count;
}

static ecs_kind *find_room(scrim_world *world, uint32_t id)
{
    ecs_kind *own = &world->kinds.items[id];
    if (!has_room(own) && world->blocks.count < MAX_PAGES)
        open_block(world, id);
    if (has_room(own))
        return own;
    /* With every block handed out, kinds have to mix. */
    ARRAY_EACH (other, world->kinds)
        if (has_room(other))
            return other;
    return NULL;
}

OUT_OF_LINE static scrim_entity create_slowly(scrim_world *world, scrim_component wanted)
{
    ecs_kind *kind = !wanted.id || ecs_type_of(world, wanted) ? find_room(world, wanted.id) : NULL;
    if (!kind)
        return (scrim_entity){0};
    if (!kind->claimed)
        claim_word(world, kind);
    ecs_world_hot_page(world, world->columns.items[0], ecs_page_of(kind->first_index));
    return occupy(world, kind);
}

scrim_entity scrim_entity_create(scrim_world *world, scrim_component kind)
{
    if (UNLIKELY(kind.id >= world->kinds.count))
        return (scrim_entity){0};
    ecs_kind *own = &world->kinds.items[kind.id];
    return LIKELY(own->claimed && own->page->hot) ? occupy(world, own) : create_slowly(world, kind);
}

static inline bool is_alive(const scrim_world *world, scrim_entity entity)
{
    return ecs_page_of(ecs_entity_index(entity)) < world->columns.items[0]->pages.count &&
           ecs_world_is_current(world, entity);
}

bool scrim_entity_alive(const scrim_world *world, scrim_entity entity)
{
    return is_alive(world, entity);
}

static inline void take(ecs_column *column, ecs_page *page, uint32_t index)
{
    if (UNLIKELY(!page->hot))
        ecs_column_warm(column, ecs_page_of(index));
    ecs_column_take(column, page, ecs_slot_of(index));
}

static inline void strip(const ecs_block *block, uint32_t index)
{
    const ecs_resident *residents = block->residents.items;
    for (size_t i = block->residents.count; i--;)
        if (bits_has(residents[i].page->present, ecs_slot_of(index)))
            take(residents[i].column, residents[i].page, index);
}

void ecs_world_strip(scrim_world *world, uint32_t index)
{
    if (ecs_page_of(index) < world->blocks.count)
        strip(&world->blocks.items[ecs_page_of(index)], index);
}

void scrim_entity_destroy(scrim_world *world, scrim_entity entity)
{
    if (UNLIKELY(world->role != WORLD_LIVE || !is_alive(world, entity)))
        return;
    uint32_t index = ecs_entity_index(entity), number = ecs_page_of(index), slot = ecs_slot_of(index);
    ecs_block *block = &world->blocks.items[number];
    ecs_page *page = world->entity_pages[number];
    strip(block, index);
    take(world->columns.items[0], page, index);

    /* An index whose generations have run out is never used again. */
    if (UNLIKELY(!++ecs_page_generations(page)[slot]))
        return;
    if (UNLIKELY(!block->vacant_words))
        ARRAY_PUSH(world->kinds.items[block->kind].roomy, number);
    block->vacant_words |= 1U << slot / 64;
    block->vacant[slot / 64] |= bits_one(slot);
}
