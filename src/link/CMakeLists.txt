scrim_module(link USES base ecs doc LIBRARIES m)

# At -O2, GCC leaves the loops that convert pixels a pixel at a time.
set_source_files_properties(wire/blobs.c PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>")
