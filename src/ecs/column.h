/* A column is all the components of one type, in pages. An entity's index is its slot in every column. */
#pragma once

#include <stdalign.h>
#include <string.h>

#include "bits.h"
#include "ecs/type.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* Keeps the rare half of a function out of its common half, which then saves no registers. */
#define OUT_OF_LINE __attribute__((noinline))

enum {
    CACHE_LINE = 64,
    PAGE_SLOTS = 1024,
    PAGE_WORDS = PAGE_SLOTS / 64,
    MAX_PAGES = (1 << 24) / PAGE_SLOTS,
};

typedef struct ecs_page {
    /* For a slot that has a component, its entity's generation plus one, if that fits. One small load then shows both
     * that a handle is current and that it has the component. Zero proves nothing. */
    uint8_t stamps[PAGE_SLOTS];
    uint64_t present[PAGE_WORDS];
    union {
        uint64_t touched[PAGE_WORDS];    /* live: slots written, added or removed since the watches were last told */
        const void *keepers[PAGE_WORDS]; /* frozen: what holds each word's long values */
    };
    /* Whether the column already lists this page as both `untold` and `unpublished`, so that a write need only set its
     * bit. A frozen page is never hot, which lets one test guard the whole write path. */
    bool hot;
    alignas(max_align_t) unsigned char data[];
} ecs_page;

/* A shared block. A live column belongs to one world and keeps every page that it ever had. A frozen one is an
 * immutable copy with no empty pages. Its pages are shared blocks too, and end at their last component. */
typedef struct ecs_column {
    ARRAY(ecs_page *) pages; /* null where there is none */
    size_t count;
    size_t bytes;
    bool plain; /* has no long values */
    bool live;
    bool stale;           /* differs from `frozen` */
    bool small;           /* plain, and covered by `ends` */
    uint64_t ends[2];     /* the first and the last eight bytes of the defaults */
    const ecs_type *type; /* null for the entities' own column, and for a handle that is not in use */
    const void *index;
    bitset occupied; /* the pages that exist */

    bitset untold, unpublished; /* pages changed since the watches were told, and since `frozen` was made */
    struct ecs_column *frozen;
    ARRAY(unsigned char *) slabs; /* live: where its later pages lie */
    size_t page_count, slab_used;
    ARRAY(const void *) keepers; /* frozen: what holds the pages of each word of `occupied` */
} ecs_column;

/* `bytes` is the type's, if there is one. */
ecs_column *ecs_column_create(const ecs_type *type, uint32_t bytes);
ecs_page *ecs_column_add_page(ecs_column *column, uint32_t number);
/* Makes a page hot. */
void ecs_column_warm(ecs_column *column, uint32_t number);
/* A new reference to a frozen copy, which shares what it can with the one before. */
ecs_column *ecs_column_freeze(ecs_column *column);

void *ecs_column_fill_any(const ecs_column *column, void *value);
void ecs_column_drop_long_values(const ecs_column *column, void *value);

static inline uint32_t ecs_page_of(uint32_t index)
{
    return index / PAGE_SLOTS;
}

static inline uint32_t ecs_slot_of(uint32_t index)
{
    return index % PAGE_SLOTS;
}

static inline ecs_page *ecs_column_page(const ecs_column *column, uint32_t number)
{
    return LIKELY(number < column->pages.count) ? column->pages.items[number] : NULL;
}

/* One word of a page's presence, whether or not the page exists. */
static inline uint64_t ecs_column_word(const ecs_column *column, uint32_t number, uint32_t word)
{
    const ecs_page *page = ecs_column_page(column, number);
    return page ? page->present[word] : 0;
}

static inline void *ecs_column_value(const ecs_column *column, const ecs_page *page, uint32_t slot)
{
    return (void *)(page->data + slot * column->bytes);
}

static inline bool ecs_page_has_stamp(const ecs_page *page, uint32_t slot, uint32_t generation)
{
    return page->stamps[slot] == (uint64_t)generation + 1;
}

/* The functions from here on want a hot page. */

static inline void ecs_page_touch(ecs_page *page, uint32_t slot)
{
    page->touched[slot / 64] |= bits_one(slot);
}

/* Gives a new component its defaults. For a small one, a call to memcpy() would cost more than all the rest. */
static inline void *ecs_column_fill(const ecs_column *column, unsigned char *value)
{
    if (UNLIKELY(!column->small))
        return ecs_column_fill_any(column, value);
    uint64_t first = column->ends[0], last = column->ends[1];
    memcpy(value + column->bytes - sizeof last, &last, sizeof last);
    return memcpy(value, &first, sizeof first);
}

/* Adds a component if the slot has none, and counts as a change either way. */
static inline void *ecs_column_put(ecs_column *column, ecs_page *page, uint32_t slot, uint32_t generation)
{
    ecs_page_touch(page, slot);
    if (UNLIKELY(page->present[slot / 64] & bits_one(slot)))
        return ecs_column_value(column, page, slot);
    page->present[slot / 64] |= bits_one(slot);
    column->count++;
    page->stamps[slot] = LIKELY(generation < UINT8_MAX) ? generation + 1 : 0;
    return ecs_column_fill(column, ecs_column_value(column, page, slot));
}

/* Removes the component that the slot has. */
static inline void ecs_column_take(ecs_column *column, ecs_page *page, uint32_t slot)
{
    ecs_page_touch(page, slot);
    page->present[slot / 64] ^= bits_one(slot);
    page->stamps[slot] = 0;
    column->count--;
    if (UNLIKELY(!column->plain))
        ecs_column_drop_long_values(column, ecs_column_value(column, page, slot));
}
