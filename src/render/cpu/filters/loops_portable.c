/* The filters' loops for any processor. */
#define LOOPS filter_loops_portable
#include "cpu/filters/loops/table.h"
