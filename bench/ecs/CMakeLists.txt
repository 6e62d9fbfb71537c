# Scrim is called through its shared library, as a program would. EnTT is inlined, as it always is.
add_executable(bench_ecs main.c timing.c with_arrays.c with_scrim.c)
target_compile_options(bench_ecs PRIVATE -O3)
target_link_libraries(bench_ecs PRIVATE scrim-core scrim_base)

set(SCRIM_ENTT_DIR "" CACHE PATH "The folder that holds entt/entt.hpp, for the benchmark of the core")
if(NOT EXISTS "${SCRIM_ENTT_DIR}/entt/entt.hpp")
    message(STATUS "bench_ecs goes without EnTT: SCRIM_ENTT_DIR does not hold entt/entt.hpp")
    return()
endif()

target_sources(bench_ecs PRIVATE with_entt.cpp)
target_compile_definitions(bench_ecs PRIVATE HAVE_ENTT $<$<COMPILE_LANGUAGE:CXX>:NDEBUG>)
target_include_directories(bench_ecs SYSTEM PRIVATE ${SCRIM_ENTT_DIR})
