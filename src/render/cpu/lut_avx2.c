#include "cpu/lut.h"

#ifdef HAVE_AVX2_KERNELS
#define LUT_STRIP lut_strip_avx2
#define SIMD_AVX2
#include "cpu/kernels/lut_strip.h"
#endif
