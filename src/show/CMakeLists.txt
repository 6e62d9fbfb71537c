scrim_module(show USES base ecs geometry plan)

# A square root that may set errno, or a comparison that may trap, keeps a loop from being made into vectors.
set_source_files_properties(patterns/gradient.c patterns/ramp.c
    PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
