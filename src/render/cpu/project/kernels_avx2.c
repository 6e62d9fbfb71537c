#include "cpu/project/parts.h"

#ifdef HAVE_AVX2_KERNELS
#define KERNELS project_kernels_avx2
#define SIMD_AVX2
#include "cpu/project/kernels/table.h"
#endif
