/* Counts what the project's code asks of the allocator, on any thread. The linker sends its calls this way. */
#pragma once

long allocation_count(void);
