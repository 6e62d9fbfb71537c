scrim_module(geometry USES base PACKAGES cglm)
# Vectors and matrices are cglm's, so whoever uses them needs it too. Vectors lie in plain data, at any
# alignment. A mat4 is aligned all the same, and more so with AVX, so it must stay out of a pass's details.
target_link_libraries(scrim_geometry PUBLIC PkgConfig::geometry_packages)
target_compile_definitions(scrim_geometry PUBLIC CGLM_ALL_UNALIGNED)
