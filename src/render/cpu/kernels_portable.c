/* The kernels for any processor. */
#define KERNELS kernels_portable
#define KERNELS_NAME "portable"
#include "cpu/kernels/table.h"
