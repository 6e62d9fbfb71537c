#include "gl/halves.h"

#include <stdlib.h>

#ifdef HAVE_AVX2_KERNELS

#include <cpuid.h>
#include <immintrin.h>

#define WITH_F16C __attribute__((target("avx2,f16c")))

bool halves_can_narrow(void)
{
    unsigned a, b, features, d;
    return __builtin_cpu_supports("avx2") && __get_cpuid(1, &a, &b, &features, &d) && features & bit_F16C;
}

/* Two pixels. What is not a number becomes negative, and packs to 0. */
WITH_F16C static inline __m256i codes_of(const uint16_t *in)
{
    const __m256 unit = _mm256_min_ps(_mm256_set1_ps(1), _mm256_cvtph_ps(_mm_loadu_si128((const __m128i *)in)));
    return _mm256_cvttps_epi32(unit * 255 + 0.5F);
}

WITH_F16C void halves_narrow(uint8_t *out, const uint16_t *in, int count, bool opaque)
{
    const __m128i alpha = _mm_set1_epi32(opaque ? (int)0xff000000 : 0);
    for (int i = 0; i < 4 * count; i += 16) {
        const __m256i words = _mm256_packs_epi32(codes_of(in + i), codes_of(in + i + 8));
        const __m128i bytes = _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
        _mm_storeu_si128((__m128i *)(out + i), _mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 1, 2, 0)) | alpha);
    }
}

#else

bool halves_can_narrow(void)
{
    return false;
}

void halves_narrow(uint8_t *out, const uint16_t *in, int count, bool opaque)
{
    (void)out, (void)in, (void)count, (void)opaque;
    abort();
}

#endif
