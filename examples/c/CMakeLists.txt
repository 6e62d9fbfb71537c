# These are built with Scrim so that they stay correct. Each file says how to build it against an installed Scrim.
add_executable(example_core core.c)
target_link_libraries(example_core PRIVATE scrim-core)
add_executable(example_link link.c)
target_link_libraries(example_link PRIVATE scrim-core)
add_executable(example_render render.c)
target_link_libraries(example_render PRIVATE libscrim)

foreach(name spin snow)
    add_library(example_${name} MODULE ${name}.c)
    target_include_directories(example_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    set_target_properties(example_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
endforeach()
