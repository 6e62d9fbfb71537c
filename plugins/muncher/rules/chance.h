/* Random numbers that are the same on every machine. */
#pragma once

#include <stdint.h>

/* The next number below `bound` of the sequence that `state` stands for. */
static inline int chance_below(uint64_t *state, int bound)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U; /* SplitMix64, in which neighbouring seeds are unrelated */
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int)((bits >> 32) * (uint64_t)bound >> 32);
}
