/* The kernels for processors with AVX2. The build turns AVX2 on for this file alone. */
#include "cpu/kernels.h"

#ifdef HAVE_AVX2_KERNELS
#define KERNELS kernels_avx2
#define KERNELS_NAME "AVX2"
#define SIMD_AVX2
#include "cpu/kernels/table.h"
#endif
