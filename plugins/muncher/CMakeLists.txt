# It uses no module and sees only the public headers, so the build proves that they are enough for a game.
scrim_module(muncher LIBRARIES m)
target_include_directories(scrim_muncher PUBLIC ${PROJECT_SOURCE_DIR}/include)

# These let the loops over pixels be vectorised, and change no result.
target_compile_options(scrim_muncher PRIVATE -fno-math-errno -fno-trapping-math $<$<CONFIG:Release>:-O3>)
