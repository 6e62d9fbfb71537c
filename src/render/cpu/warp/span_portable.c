#define WARP_SPAN warp_span_portable
#include "cpu/warp/paint.h"
