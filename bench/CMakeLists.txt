add_subdirectory(ecs)

add_executable(bench_editing editing.c)
target_link_libraries(bench_editing PRIVATE scrim_edit)
target_compile_definitions(bench_editing PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

add_executable(bench_behaviours behaviours.c ecs/timing.c)
target_link_libraries(bench_behaviours PRIVATE scrim_edit m)
add_subdirectory(sound)

add_executable(bench_picking picking.c ecs/timing.c)
target_link_libraries(bench_picking PRIVATE scrim_edit m)
target_compile_definitions(bench_picking PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
add_executable(bench_warp warp.c)
target_link_libraries(bench_warp PRIVATE scrim_render m)

add_executable(bench_effects effects.c)
target_link_libraries(bench_effects PRIVATE scrim_edit scrim_render)

add_executable(bench_colour colour.c)
target_include_directories(bench_colour PRIVATE ${PROJECT_SOURCE_DIR}/src/media)
target_link_libraries(bench_colour PRIVATE scrim_media scrim_render PkgConfig::media_packages m)

add_executable(bench_view view.c)
target_link_libraries(bench_view PRIVATE scrim_edit)
add_executable(bench_link link.c)
target_link_libraries(bench_link PRIVATE scrim_link)
target_compile_definitions(bench_link PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
                                              SCRIM_PROGRAM="$<TARGET_FILE:scrim>")
add_dependencies(bench_link scrim)

add_executable(bench_physics physics.c ecs/timing.c)
target_link_libraries(bench_physics PRIVATE scrim_edit m)
target_compile_definitions(bench_physics PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
