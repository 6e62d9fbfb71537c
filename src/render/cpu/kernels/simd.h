/* Vectors of 32 bytes. C's operators work on them; this file adds the rest, and is all that differs between
 * instruction sets. A "half" is 16 bytes: shuffles stay within one, because that is what processors do quickly. */
#pragma once

#include <math.h>
#include <string.h>

#include "cpu/kernels.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kernels read channels as parts of larger numbers");

#define VECTOR(bytes) __attribute__((vector_size(bytes)))
typedef uint8_t u8x32 VECTOR(32);
typedef uint16_t u16x16 VECTOR(32);
typedef int16_t i16x16 VECTOR(32);
typedef uint32_t u32x8 VECTOR(32);
typedef int32_t i32x8 VECTOR(32);
typedef uint64_t u64x4 VECTOR(32);
typedef float f32x8 VECTOR(32);

/* Constant arguments of such a function choose among its branches at no cost. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

/* OPERATION is the body of a function of vectors `a` and `b`: an instruction, or what that makes of their elements
 * `x[i]` and `y[i]`. Compilers vectorise a loop over arrays far better than one over a vector's own elements. */
/* NOLINTBEGIN(*-macro-parentheses) */
#ifdef SIMD_AVX2
#include <immintrin.h>
#define OPERATION(type, instruction, as, element) return (type)instruction((as)a, (as)b)
#else
#define ELEMENTS(vector) __typeof__((vector)[0])
#define OPERATION(type, instruction, as, element)         \
    type result;                                          \
    ELEMENTS(a) x[32 / sizeof a[0]], y[32 / sizeof a[0]]; \
    ELEMENTS(result) out[32 / sizeof result[0]];          \
    memcpy(x, &a, 32);                                    \
    memcpy(y, &b, 32);                                    \
    for (int i = 0; i < (int)COUNT_OF(out); i++)          \
        out[i] = (element);                               \
    memcpy(&result, out, 32);                             \
    return result

/* The halves of a vector, for shuffles, which compilers do well only at the processor's own width. */
typedef uint8_t u8x16 VECTOR(16);
typedef uint32_t u32x4 VECTOR(16);
typedef union halves {
    u16x16 whole;
    u8x16 half[2];
} halves;
#define HALF(vector, index) ((halves){(u16x16)(vector)}.half[index])
#define JOIN(low, high) ((halves){.half = {(u8x16)(low), (u8x16)(high)}}.whole)
#endif
/* NOLINTEND(*-macro-parentheses) */

/* Where `mask` is all ones `a`, and where it is zero `b`. */
#define SELECT(mask, a, b) (((__typeof__(a))(mask) & (a)) | (~(__typeof__(a))(mask) & (b)))

INLINE u16x16 splat16(uint16_t value)
{
    return (u16x16){0} + value;
}

INLINE f32x8 splat_float(float value)
{
    return (f32x8){value, value, value, value, value, value, value, value};
}

/* a * b / 65536, rounded down. */
INLINE u16x16 mul_high(u16x16 a, u16x16 b)
{
    OPERATION(u16x16, _mm256_mulhi_epu16, __m256i, (uint32_t)x[i] * y[i] >> 16);
}

/* a * b / 32768 of signed numbers, rounded to the nearest. */
INLINE u16x16 mul_round(u16x16 a, u16x16 b)
{
    OPERATION(u16x16, _mm256_mulhrs_epi16, __m256i, ((int16_t)x[i] * (int16_t)y[i] + 0x4000) >> 15);
}

/* The sum of the products of each two neighbours. */
INLINE i32x8 mul_pairs(i16x16 a, i16x16 b)
{
    OPERATION(i32x8, _mm256_madd_epi16, __m256i, x[2 * i] * y[2 * i] + x[2 * i + 1] * y[2 * i + 1]);
}

/* The same of bytes, where those of `b` are at most 64. */
INLINE u16x16 mul_byte_pairs(u8x32 a, u8x32 b)
{
    OPERATION(u16x16, _mm256_maddubs_epi16, __m256i, x[2 * i] * y[2 * i] + x[2 * i + 1] * y[2 * i + 1]);
}

INLINE u16x16 average(u16x16 a, u16x16 b)
{
    OPERATION(u16x16, _mm256_avg_epu16, __m256i, (x[i] + y[i] + 1) >> 1);
}

INLINE u16x16 min16(u16x16 a, u16x16 b)
{
    OPERATION(u16x16, _mm256_min_epu16, __m256i, MIN(x[i], y[i]));
}

INLINE u8x32 min8(u8x32 a, u8x32 b)
{
    OPERATION(u8x32, _mm256_min_epu8, __m256i, MIN(x[i], y[i]));
}

INLINE i32x8 min32(i32x8 a, i32x8 b)
{
    OPERATION(i32x8, _mm256_min_epi32, __m256i, MIN(x[i], y[i]));
}

INLINE i32x8 max32(i32x8 a, i32x8 b)
{
    OPERATION(i32x8, _mm256_max_epi32, __m256i, MAX(x[i], y[i]));
}

INLINE u8x32 add_clamped(u8x32 a, u8x32 b)
{
    OPERATION(u8x32, _mm256_adds_epu8, __m256i, MIN(x[i] + y[i], 255));
}

INLINE u8x32 subtract_clamped(u8x32 a, u8x32 b)
{
    OPERATION(u8x32, _mm256_subs_epu8, __m256i, MAX(x[i] - y[i], 0));
}

/* The bytes of `a` that `b` names, from 0 to 15 in the same half. */
INLINE u16x16 pick_bytes(u16x16 a, u16x16 b)
{
#ifdef SIMD_AVX2
    return (u16x16)_mm256_shuffle_epi8((__m256i)a, (__m256i)b);
#elif __has_builtin(__builtin_shuffle)
    return JOIN(__builtin_shuffle(HALF(a, 0), HALF(b, 0)), __builtin_shuffle(HALF(a, 1), HALF(b, 1)));
#else
    u8x32 result;
    for (int i = 0; i < 32; i++)
        result[i] = ((u8x32)a)[(i & 16) + (((u8x32)b)[i] & 15)];
    return (u16x16)result;
#endif
}

/* The bytes of `a` that the elements of `b` name, each times 256. */
INLINE u16x16 pick_high_bytes(u16x16 a, u16x16 b)
{
#ifdef SIMD_AVX2
    return pick_bytes(a, b << 8 | 0x80);
#else
    return pick_bytes(a, b) << 8;
#endif
}

/* The words of `a` that the low two bits of `b` name in the same half. */
INLINE u32x8 pick_words(u32x8 a, u32x8 b)
{
#ifdef SIMD_AVX2
    return (u32x8)_mm256_permutevar_ps((__m256)a, (__m256i)b);
#else
    const u32x4 low = {a[b[0] & 3], a[b[1] & 3], a[b[2] & 3], a[b[3] & 3]};
    const u32x4 high = {a[4 + (b[4] & 3)], a[4 + (b[5] & 3)], a[4 + (b[6] & 3)], a[4 + (b[7] & 3)]};
    return (u32x8)JOIN(low, high);
#endif
}

INLINE f32x8 min_float(f32x8 a, f32x8 b)
{
    OPERATION(f32x8, _mm256_min_ps, __m256, MIN(x[i], y[i]));
}

INLINE f32x8 max_float(f32x8 a, f32x8 b)
{
    OPERATION(f32x8, _mm256_max_ps, __m256, MAX(x[i], y[i]));
}

INLINE f32x8 square_root(f32x8 a)
{
#ifdef SIMD_AVX2
    return _mm256_sqrt_ps(a);
#else
    for (int i = 0; i < 8; i++)
        a[i] = sqrtf(a[i]);
    return a;
#endif
}

/* In each half, the eight of `a` and then the eight of `b`, clamped to bytes. */
INLINE u8x32 pack_bytes(i16x16 a, i16x16 b)
{
#ifdef SIMD_AVX2
    return (u8x32)_mm256_packus_epi16((__m256i)a, (__m256i)b);
#else
    int16_t wide[32];
    for (int half = 0; half < 2; half++) {
        memcpy(wide + 16 * half, (int16_t *)&a + 8 * half, 16);
        memcpy(wide + 16 * half + 8, (int16_t *)&b + 8 * half, 16);
    }
    u8x32 result;
    for (int i = 0; i < 32; i++)
        ((uint8_t *)&result)[i] = CLAMP(wide[i], 0, 255);
    return result;
#endif
}

INLINE f32x8 select_float(i32x8 mask, f32x8 a, f32x8 b)
{
    return (f32x8)SELECT(mask, (i32x8)a, (i32x8)b);
}

/* In each half, elements of `a` and `b` in turn: from the start of the half, or from its middle. */
#define ZIP_2(i, size) i, (i) + (size)
#define ZIP_4(i, size) ZIP_2(i, size), ZIP_2((i) + 1, size)
#define ZIP_8(i, size) ZIP_4(i, size), ZIP_4((i) + 2, size)
#define ZIP_16(i, size) ZIP_8(i, size), ZIP_8((i) + 4, size)
#ifdef SIMD_AVX2
#define ZIP(element, run, count, a, b, middle)                                \
    __builtin_shufflevector((element VECTOR(32))(a), (element VECTOR(32))(b), \
                            run((middle) * (count) / 2, 2 * (count)), run(((middle) + 2) * (count) / 2, 2 * (count)))
#else
#define ZIP_HALF(element, run, count, a, b, middle) \
    __builtin_shufflevector((element VECTOR(16))(a), (element VECTOR(16))(b), run((middle) * (count) / 2, count))
#define ZIP(element, run, count, a, b, middle)                          \
    JOIN(ZIP_HALF(element, run, count, HALF(a, 0), HALF(b, 0), middle), \
         ZIP_HALF(element, run, count, HALF(a, 1), HALF(b, 1), middle))
#endif
#define ZIP_BYTES(a, b, middle) ((u16x16)ZIP(uint8_t, ZIP_16, 16, a, b, middle))
#define ZIP_SHORTS(a, b, middle) ((u32x8)ZIP(uint16_t, ZIP_8, 8, a, b, middle))
#define ZIP_WORDS(a, b, middle) ((u16x16)ZIP(uint32_t, ZIP_4, 4, a, b, middle))
#define ZIP_LONGS(a, b, middle) ((u32x8)ZIP(uint64_t, ZIP_2, 2, a, b, middle))

/* Memory need not be aligned. */
typedef u16x16 unaligned_vector __attribute__((aligned(1), may_alias));

INLINE u16x16 load(const void *from)
{
    return *(const unaligned_vector *)from;
}

INLINE void store(void *to, u16x16 value)
{
    *(unaligned_vector *)to = value;
}

INLINE u16x16 load_halves(const void *low, const void *high)
{
#ifdef SIMD_AVX2
    return (u16x16)_mm256_loadu2_m128i(high, low);
#else
    u16x16 value;
    memcpy(&value, low, 16);
    memcpy((char *)&value + 16, high, 16);
    return value;
#endif
}

INLINE void store_halves(void *low, void *high, u16x16 value)
{
#ifdef SIMD_AVX2
    _mm256_storeu2_m128i(high, low, (__m256i)value);
#else
    memcpy(low, &value, 16);
    memcpy(high, (char *)&value + 16, 16);
#endif
}

/* Sixteen bytes, each as a number of its own. */
INLINE u16x16 load_bytes(const void *from)
{
#ifdef SIMD_AVX2
    return (u16x16)_mm256_cvtepu8_epi16(_mm_loadu_si128(from));
#else
    u8x16 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, u16x16);
#endif
}

/* The same sixteen bytes in each half. */
INLINE u16x16 load_twice(const void *from)
{
#ifdef SIMD_AVX2
    return (u16x16)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
#else
    return load_halves(from, from);
#endif
}

/* The same eight bytes in each quarter. */
INLINE u16x16 load_repeated(const void *from)
{
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return (u16x16)(u64x4){bytes, bytes, bytes, bytes};
}

/* Eight bytes from each of four places. A gather instruction would be slower on many processors. */
INLINE u16x16 load_quarters(const void *a, const void *b, const void *c, const void *d)
{
#ifdef SIMD_AVX2
    __m256i low = _mm256_blend_epi32((__m256i)load_repeated(a), (__m256i)load_repeated(b), 0x0c);
    __m256i high = _mm256_blend_epi32((__m256i)load_repeated(c), (__m256i)load_repeated(d), 0xc0);
    return (u16x16)_mm256_blend_epi32(low, high, 0xf0);
#else
    return (u16x16)(u64x4){((u64x4)load_repeated(a))[0], ((u64x4)load_repeated(b))[0], ((u64x4)load_repeated(c))[0],
                           ((u64x4)load_repeated(d))[0]};
#endif
}
