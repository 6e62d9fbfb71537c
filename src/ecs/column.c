#include "column.h"

#include <assert.h>

#include "base/shared.h"
#include "values.h"

static void each_value(const ecs_page *page, void (*visit)(const ecs_type *type, const void *component))
{
    if (!page->type)
        return;
    BITS_EACH (slot, page->present, PAGE_WORDS)
        visit(page->type, page->data + (size_t)slot * page->type->desc.bytes);
}

static void page_finish(void *block)
{
    const ecs_page *page = block;
    each_value(page, ecs_type_release_values);
    shared_release(page->type);
}

static ecs_page *page_create(const ecs_column *column, size_t slots)
{
    ecs_page *page = shared_create(sizeof *page + slots * column->bytes, page_finish);
    page->type = column->plain ? NULL : shared_retain(column->type);
    return page;
}

static void column_finish(void *block)
{
    ecs_column *column = block;
    ARRAY_EACH (page, column->pages)
        shared_release(*page);
    shared_release(column->frozen);
    shared_release(column->index);
    shared_release(column->type);
    ARRAY_FREE(column->pages);
    ARRAY_FREE(column->occupied);
    ARRAY_FREE(column->untold);
    ARRAY_FREE(column->unpublished);
}

ecs_column *ecs_column_create(const ecs_type *type, uint32_t bytes)
{
    ecs_column *column = shared_create(sizeof *column, column_finish);
    column->type = shared_retain(type);
    column->defaults = type ? type->defaults : NULL;
    column->bytes = bytes;
    column->plain = !type || !type->long_count;
    column->live = column->stale = true;
    return column;
}

ecs_page *ecs_column_add_page(ecs_column *column, uint32_t number)
{
    assert(column->live && !ecs_column_page(column, number));
    ARRAY_RESERVE(column->pages, number + 1);
    column->pages.count = MAX(column->pages.count, number + 1);
    bitset_add(&column->occupied, number);
    return column->pages.items[number] = page_create(column, PAGE_SLOTS);
}

void ecs_column_warm(ecs_column *column, uint32_t number)
{
    assert(column->live);
    bitset_add(&column->untold, number);
    bitset_add(&column->unpublished, number);
    column->stale = column->pages.items[number]->hot = true;
}

void *ecs_column_fill_any(const ecs_column *column, void *value)
{
    if (!column->plain)
        ecs_type_retain_values(column->type, column->defaults);
    return memcpy(value, column->defaults, column->bytes);
}

void ecs_column_drop_long_values(const ecs_column *column, void *value)
{
    ecs_type_release_values(column->type, value);
    /* A run in somebody's hand may still show this slot, so it borrows the defaults rather than dangle. */
    memcpy(value, column->defaults, column->bytes);
}

static size_t slots_in_use(const ecs_page *page)
{
    for (size_t word = PAGE_WORDS; word--;)
        if (page->present[word])
            return 64 * (word + 1) - __builtin_clzll(page->present[word]);
    return 0;
}

static ecs_page *page_freeze(const ecs_column *column, const ecs_page *page)
{
    /* The entities' own pages stay whole, as any handle may be checked against them. */
    size_t slots = column->type ? slots_in_use(page) : PAGE_SLOTS;
    if (!slots)
        return NULL;
    ecs_page *copy = page_create(column, slots);
    memcpy(copy->present, page->present, sizeof copy->present);
    memcpy(copy->data, page->data, slots * column->bytes);
    each_value(copy, ecs_type_retain_values);
    return copy;
}

static ecs_column *frozen_copy(ecs_column *column)
{
    ecs_column *copy = ecs_column_create(column->type, column->bytes);
    copy->live = copy->stale = false;
    copy->count = column->count;
    copy->index = shared_retain(column->index);
    ARRAY_RESERVE(copy->pages, column->pages.count);
    copy->pages.count = column->pages.count;
    BITSET_EACH (number, column->occupied) {
        ecs_page *page = column->pages.items[number];
        if (bitset_word(&column->unpublished, number / 64) & bits_one(number)) {
            page->hot = false;
            page = page_freeze(column, page);
        } else {
            page = column->frozen ? shared_retain(ecs_column_page(column->frozen, number)) : NULL;
        }
        copy->pages.items[number] = page;
        if (page)
            bitset_add(&copy->occupied, number);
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
