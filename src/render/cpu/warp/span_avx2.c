#include "cpu/warp/span.h"

#ifdef HAVE_AVX2_KERNELS
#define WARP_SPAN warp_span_avx2
#define SIMD_AVX2
#include "cpu/warp/paint.h"
#endif
