/* The filters' loops for processors with AVX2. */
#include "cpu/filters/loops.h"

#ifdef HAVE_AVX2_KERNELS
#define LOOPS filter_loops_avx2
#define SIMD_AVX2
#include "cpu/filters/loops/table.h"
#endif
