cmake_minimum_required(VERSION 3.21)
project(scrim VERSION 0.1.0 LANGUAGES C)

option(SCRIM_TESTS "Build the C tests" OFF)
option(SCRIM_BENCH "Build the benchmarks" OFF)
option(SCRIM_WERROR "Treat warnings as errors" OFF)
set(SCRIM_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

include(cmake/Compiler.cmake)
include(cmake/Module.cmake)

# In the order of docs/architecture.md: a module uses only those before it.
add_subdirectory(src/base)
add_subdirectory(src/ecs)
add_subdirectory(src/doc)
add_subdirectory(src/plan)
add_subdirectory(src/show)
add_subdirectory(src/media)
add_subdirectory(src/render)
add_subdirectory(src/edit)
add_subdirectory(src/engine)
add_subdirectory(src/server)
add_subdirectory(src/cli)

include(cmake/Libraries.cmake)

if(SCRIM_TESTS)
    enable_testing()
    add_subdirectory(tests/unit)
endif()
if(SCRIM_BENCH)
    add_subdirectory(bench)
endif()
