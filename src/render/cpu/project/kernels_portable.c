#define KERNELS project_kernels_portable
#include "cpu/project/kernels/table.h"
