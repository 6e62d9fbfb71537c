/* Words of bits, and a growable set of small numbers made of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

#define BITS_NONE UINT32_MAX

static inline uint64_t bits_one(uint32_t number)
{
    return UINT64_C(1) << number % 64;
}

/* The bit of `number` in its word, and all above it. */
static inline uint64_t bits_from(uint32_t number)
{
    return UINT64_MAX << number % 64;
}

static inline bool bits_has(const uint64_t *words, uint32_t number)
{
    return words[number / 64] >> number % 64 & 1;
}

/* `word` is not zero. */
static inline uint32_t bits_lowest(uint64_t word)
{
    return (uint32_t)__builtin_ctzll(word);
}

/* The lowest number in `count` words that is at least `from`, or BITS_NONE. */
static inline uint32_t bits_next(const uint64_t *words, size_t count, uint32_t from)
{
    for (; from / 64 < count; from = (from | 63) + 1) {
        uint64_t rest = words[from / 64] & bits_from(from);
        if (rest)
            return from / 64 * 64 + bits_lowest(rest);
    }
    return BITS_NONE;
}

// clang-format off
#define BITS_EACH(number, words, count) /* NOLINTNEXTLINE(*-macro-parentheses) */ \
    for (uint32_t number = 0; ((number) = bits_next(words, count, number)) != BITS_NONE; (number)++)
#define BITSET_EACH(number, set) BITS_EACH(number, (set).items, (set).count)
// clang-format on

/* Empty when zeroed. Setting `count` to 0 empties it and keeps its room. */
typedef ARRAY(uint64_t) bitset;

static inline void bitset_add(bitset *set, uint32_t number)
{
    while (set->count <= number / 64)
        ARRAY_PUSH(*set, 0);
    set->items[number / 64] |= bits_one(number);
}

static inline uint64_t bitset_word(const bitset *set, size_t word)
{
    return word < set->count ? set->items[word] : 0;
}
