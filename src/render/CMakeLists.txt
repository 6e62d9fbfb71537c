scrim_module(render USES base plan LIBRARIES m)

# The kernels pass 32-byte vectors only between static functions, so how another compiler would pass them is moot.
set_source_files_properties(cpu/kernels_portable.c PROPERTIES COMPILE_OPTIONS "-Wno-psabi;-fno-math-errno")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(cpu/kernels_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
    target_compile_definitions(scrim_render PRIVATE HAVE_AVX2_KERNELS)
endif()
