add_subdirectory(ecs)
