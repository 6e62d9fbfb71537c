#define LUT_STRIP lut_strip_portable
#include "cpu/kernels/lut_strip.h"
