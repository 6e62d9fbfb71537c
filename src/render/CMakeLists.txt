scrim_module(render USES base geometry plan PACKAGES epoxy LIBRARIES m ${CMAKE_DL_LIBS})

# Inner loops are written once, in a header that NAME_portable.c and NAME_avx2.c both include.
file(GLOB_RECURSE portable_sources CONFIGURE_DEPENDS cpu/*_portable.c)
file(GLOB_RECURSE avx2_sources CONFIGURE_DEPENDS cpu/*_avx2.c)

# The kernels pass 32-byte vectors only between static functions, so how another compiler would pass them is moot.
set_source_files_properties(${portable_sources} PROPERTIES COMPILE_OPTIONS "-Wno-psabi;-fno-math-errno")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2;-fno-math-errno")
    target_compile_definitions(scrim_render PRIVATE HAVE_AVX2_KERNELS)
endif()
