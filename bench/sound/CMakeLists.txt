add_executable(bench_sound main.c simulation.c)
target_include_directories(bench_sound PRIVATE ${PROJECT_SOURCE_DIR}/src/engine)
target_link_libraries(bench_sound PRIVATE scrim_engine)
