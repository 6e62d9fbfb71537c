#include "column.h"

#include <assert.h>

#include "base/shared.h"
#include "values.h"

/* A column that has grown to this takes its further pages from slabs of huge pages. */
enum { LARGE_COLUMN_BYTES = 128 << 10 };

static void release_values(const ecs_column *column)
{
    BITSET_EACH (number, column->occupied) {
        const ecs_page *page = column->pages.items[number];
        BITS_EACH (slot, page->present, PAGE_WORDS)
            ecs_type_release_values(column->type, ecs_column_value(column, page, slot));
    }
}

static void column_finish(void *block)
{
    ecs_column *column = block;
    if (column->live && !column->plain)
        release_values(column);
    ARRAY_EACH (slab, column->slabs)
        memory_huge_free(*slab, MEMORY_HUGE_BYTES);
    ARRAY_EACH (keeper, column->keepers)
        shared_release(*keeper);
    shared_release(column->frozen);
    shared_release(column->index);
    shared_release(column->type);
    ARRAY_FREE(column->pages);
    ARRAY_FREE(column->occupied);
    ARRAY_FREE(column->untold);
    ARRAY_FREE(column->unpublished);
    ARRAY_FREE(column->slabs);
    ARRAY_FREE(column->keepers);
}

ecs_column *ecs_column_create(const ecs_type *type, uint32_t bytes)
{
    ecs_column *column = shared_create(sizeof *column, column_finish);
    column->type = shared_retain(type);
    column->bytes = bytes;
    column->plain = !type || !type->long_count;
    column->live = column->stale = true;
    size_t end = sizeof *column->ends;
    column->small = type && column->plain && bytes >= end && bytes <= 2 * end;
    if (column->small) {
        memcpy(&column->ends[0], type->defaults, end);
        memcpy(&column->ends[1], (const char *)type->defaults + bytes - end, end);
    }
    return column;
}

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static ecs_page *allocate_page(ecs_column *column)
{
    size_t size = round_up(sizeof(ecs_page) + PAGE_SLOTS * column->bytes, CACHE_LINE);
    if (column->page_count++ * size < LARGE_COLUMN_BYTES || size > MEMORY_HUGE_BYTES / 8)
        return shared_attach(column, size);
    if (!column->slabs.count || column->slab_used + size > MEMORY_HUGE_BYTES) {
        ARRAY_PUSH(column->slabs, memory_huge(MEMORY_HUGE_BYTES));
        column->slab_used = 0;
    }
    column->slab_used += size;
    return (ecs_page *)(ARRAY_LAST(column->slabs) + column->slab_used - size);
}

ecs_page *ecs_column_add_page(ecs_column *column, uint32_t number)
{
    assert(column->live && !ecs_column_page(column, number));
    ARRAY_RESERVE(column->pages, number + 1);
    column->pages.count = MAX(column->pages.count, number + 1);
    bitset_add(&column->occupied, number);
    return column->pages.items[number] = allocate_page(column);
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
        ecs_type_retain_values(column->type, column->type->defaults);
    return memcpy(value, column->type->defaults, column->bytes);
}

void ecs_column_drop_long_values(const ecs_column *column, void *value)
{
    ecs_type_release_values(column->type, value);
    /* A run in somebody's hand may still show this slot, so it borrows the defaults rather than dangle. */
    memcpy(value, column->type->defaults, column->bytes);
}
