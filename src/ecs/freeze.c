/* Frozen copies of columns. Counting a reference to every page of a column, and to every long value of a page, would
 * cost far more than the copying, so references are bundled by 64 into keepers, and an unchanged keeper is shared. */
#include "base/shared.h"
#include "column.h"
#include "values.h"

typedef struct keeper {
    size_t count;
    const void *blocks[];
} keeper;

static void keeper_finish(void *block)
{
    const keeper *bundle = block;
    for (size_t i = 0; i < bundle->count; i++)
        shared_release(bundle->blocks[i]);
}

static keeper *keeper_create(size_t room)
{
    return shared_create(sizeof(keeper) + room * sizeof(void *), keeper_finish);
}

static const keeper *keep_values(const ecs_column *column, const ecs_page *page, uint32_t word)
{
    const ecs_type *type = column->type;
    keeper *bundle = keeper_create((size_t)__builtin_popcountll(page->present[word]) * type->long_count);
    for (uint64_t bits = page->present[word]; bits; bits &= bits - 1) {
        const void *value = ecs_column_value(column, page, word * 64 + bits_lowest(bits));
        for (uint32_t i = 0; i < type->long_count; i++)
            bundle->blocks[bundle->count++] = shared_retain(ecs_type_long_value(type, value, i));
    }
    return bundle;
}

/* One past the last slot in use of a word that is not empty. */
static uint32_t word_extent(uint64_t word)
{
    return 64 - __builtin_clzll(word);
}

static bool word_is_same(const ecs_column *column, const ecs_page *page, const ecs_page *before, uint32_t word)
{
    return before && before->present[word] == page->present[word] &&
           memcmp(ecs_column_value(column, page, word * 64), ecs_column_value(column, before, word * 64),
                  word_extent(page->present[word]) * column->bytes) == 0;
}

static void page_finish(void *block)
{
    const ecs_page *page = block;
    for (uint32_t word = 0; word < PAGE_WORDS; word++)
        shared_release(page->keepers[word]);
}

static size_t slots_in_use(const ecs_page *page)
{
    for (size_t word = PAGE_WORDS; word--;)
        if (page->present[word])
            return 64 * word + word_extent(page->present[word]);
    return 0;
}

static ecs_page *freeze_page(const ecs_column *column, const ecs_page *page, const ecs_page *before)
{
    /* The entities' own pages stay whole, as any handle may be checked against them. */
    size_t slots = column->type ? slots_in_use(page) : PAGE_SLOTS;
    if (!slots)
        return NULL;
    bool keeps = column->type && !column->plain;
    ecs_page *copy = shared_create(sizeof *copy + slots * column->bytes, keeps ? page_finish : NULL);
    memcpy(copy->stamps, page->stamps, sizeof copy->stamps);
    memcpy(copy->present, page->present, sizeof copy->present);
    memcpy(copy->data, page->data, slots * column->bytes);
    for (uint32_t word = 0; keeps && word < PAGE_WORDS; word++)
        if (page->present[word])
            copy->keepers[word] = word_is_same(column, page, before, word) ? shared_retain(before->keepers[word])
                                                                           : keep_values(column, page, word);
    return copy;
}

/* Brings 64 pages of `copy`, which are still those of the copy before, up to date. */
static const keeper *freeze_pages(ecs_column *column, ecs_column *copy, uint32_t word)
{
    keeper *bundle = keeper_create(__builtin_popcountll(column->occupied.items[word]));
    for (uint64_t bits = column->occupied.items[word]; bits; bits &= bits - 1) {
        uint32_t number = word * 64 + bits_lowest(bits);
        ecs_page **page = &copy->pages.items[number];
        if (bits_has(column->unpublished.items, number)) {
            column->pages.items[number]->hot = false;
            *page = freeze_page(column, column->pages.items[number], *page);
        } else {
            shared_retain(*page);
        }
        if (*page) {
            bundle->blocks[bundle->count++] = *page;
            bitset_add(&copy->occupied, number);
        }
    }
    return bundle;
}

static ecs_column *frozen_copy(ecs_column *column)
{
    const ecs_column *before = column->frozen;
    ecs_column *copy = ecs_column_create(column->type, column->bytes);
    copy->live = copy->stale = false;
    copy->count = column->count;
    copy->index = shared_retain(column->index);
    ARRAY_RESERVE(copy->pages, column->pages.count);
    copy->pages.count = column->pages.count;
    if (before)
        memcpy(copy->pages.items, before->pages.items, before->pages.count * sizeof *copy->pages.items);
    for (uint32_t word = 0; word < column->occupied.count; word++) {
        bool changed = bitset_word(&column->unpublished, word), known = before && word < before->keepers.count;
        ARRAY_PUSH(copy->occupied, !changed && known ? before->occupied.items[word] : 0);
        ARRAY_PUSH(copy->keepers, changed ? freeze_pages(column, copy, word)
                                          : shared_retain(known ? before->keepers.items[word] : NULL));
    }
    return copy;
}

ecs_column *ecs_column_freeze(ecs_column *column)
{
    if (column->stale) {
        ecs_column *copy = frozen_copy(column);
        shared_release(column->frozen);
        column->frozen = copy;
        column->stale = false;
        column->unpublished.count = 0;
    }
    return shared_retain(column->live ? column->frozen : column);
}
