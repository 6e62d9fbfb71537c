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
    ARRAY_PUSH(world->roomy.items[kind], number);
}

/* Takes the lowest vacancy of the last of the blocks, whose page is hot. */
static inline scrim_entity occupy(scrim_world *world, ecs_numbers *roomy)
{
    uint32_t number = ARRAY_LAST(*roomy);
    ecs_block *block = &world->blocks.items[number];
    uint32_t word = bits_lowest(block->vacant_words), slot = word * 64 + bits_lowest(block->vacant[word]);
    block->vacant[word] &= block->vacant[word] - 1;
    if (UNLIKELY(!block->vacant[word])) {
        block->vacant_words &= block->vacant_words - 1;
        roomy->count -= !block->vacant_words;
    }
    ecs_page *page = world->entity_pages[number];
    page->present[word] |= bits_one(slot);
    ecs_page_touch(page, slot);
    world->columns.items[0]->count++;
    return ecs_entity_make(number * PAGE_SLOTS + slot, ++ecs_page_generations(page)[slot]);
}

static ecs_numbers *find_room(scrim_world *world, uint32_t kind)
{
    if (!world->roomy.items[kind].count && world->blocks.count < MAX_PAGES)
        open_block(world, kind);
    if (world->roomy.items[kind].count)
        return &world->roomy.items[kind];
    /* With every block handed out, kinds have to mix. */
    ARRAY_EACH (roomy, world->roomy)
        if (roomy->count)
            return roomy;
    return NULL;
}

OUT_OF_LINE static scrim_entity create_slowly(scrim_world *world, scrim_component kind)
{
    ecs_numbers *roomy = !kind.id || ecs_type_of(world, kind) ? find_room(world, kind.id) : NULL;
    if (!roomy)
        return (scrim_entity){0};
    ecs_world_hot_page(world, world->columns.items[0], ARRAY_LAST(*roomy));
    return occupy(world, roomy);
}

scrim_entity scrim_entity_create(scrim_world *world, scrim_component kind)
{
    if (UNLIKELY(kind.id >= world->roomy.count))
        return (scrim_entity){0};
    ecs_numbers *roomy = &world->roomy.items[kind.id];
    if (UNLIKELY(!roomy->count || !world->entity_pages[ARRAY_LAST(*roomy)]->hot))
        return create_slowly(world, kind);
    return occupy(world, roomy);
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
        ARRAY_PUSH(world->roomy.items[block->kind], number);
    block->vacant_words |= 1U << slot / 64;
    block->vacant[slot / 64] |= bits_one(slot);
}
