add_executable(bench_publish publish.c timing.c)
target_link_libraries(bench_publish PRIVATE scrim_ecs)

set(SCRIM_ENTT_DIR "" CACHE PATH "The folder that holds entt/entt.hpp, for the benchmark of the core")
if(NOT EXISTS "${SCRIM_ENTT_DIR}/entt/entt.hpp")
    message(WARNING "bench_ecs is left out: set SCRIM_ENTT_DIR to the folder that holds entt/entt.hpp")
    return()
endif()

enable_language(CXX)
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "-prototypes$") # warnings that only C has
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

# Scrim is called through its shared library, as a program would. EnTT is inlined, as it always is.
add_executable(bench_ecs main.c timing.c with_arrays.c with_scrim.c with_entt.cpp)
target_compile_features(bench_ecs PRIVATE cxx_std_17)
target_compile_options(bench_ecs PRIVATE -O3 $<$<COMPILE_LANGUAGE:CXX>:-DNDEBUG>)
target_include_directories(bench_ecs SYSTEM PRIVATE ${SCRIM_ENTT_DIR})
target_link_libraries(bench_ecs PRIVATE scrim-core scrim_base)
