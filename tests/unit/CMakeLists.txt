pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# A folder here is named after the module that it tests. Each test_*.c in it is one program, and any other C file in it
# is shared by those programs. Tests may include their module's private headers.
function(scrim_unit_tests module)
    file(GLOB tests CONFIGURE_DEPENDS ${module}/test_*.c)
    file(GLOB shared CONFIGURE_DEPENDS ${module}/*.c ${module}/*.cpp)
    list(REMOVE_ITEM shared ${tests})
    add_library(${module}_test_kit OBJECT kit.c ${shared})
    target_include_directories(${module}_test_kit PUBLIC . ${PROJECT_SOURCE_DIR}/src/${module})
    target_link_libraries(${module}_test_kit PUBLIC scrim_${module} PkgConfig::cmocka ${ARGN})
    if(TARGET PkgConfig::${module}_packages)
        target_link_libraries(${module}_test_kit PUBLIC PkgConfig::${module}_packages)
    endif()
    foreach(source IN LISTS tests)
        get_filename_component(stem ${source} NAME_WE)
        string(REGEX REPLACE "^test" ${module} name ${stem})
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${module}_test_kit)
        add_test(NAME ${name} COMMAND ${name})
        # Software OpenGL would take longer to optimise a shader than to run it on a test's few pixels.
        set_tests_properties(${name} PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
    endforeach()
endfunction()

scrim_unit_tests(base)
scrim_unit_tests(ecs)
scrim_unit_tests(doc)
scrim_unit_tests(geometry)
scrim_unit_tests(media snappy)
scrim_unit_tests(show scrim_doc)
scrim_unit_tests(edit)
scrim_unit_tests(api)
scrim_unit_tests(render m -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
scrim_unit_tests(engine -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
scrim_unit_tests(server)
scrim_unit_tests(stage)
scrim_unit_tests(muncher scrim_doc)
target_include_directories(muncher_test_kit PUBLIC ${PROJECT_SOURCE_DIR}/plugins/muncher)

# The sound clock is tested on the benchmark's simulation.
target_sources(engine_sound_clock PRIVATE render/allocations.c ${PROJECT_SOURCE_DIR}/bench/sound/simulation.c)
target_include_directories(engine_sound_clock PRIVATE ${PROJECT_SOURCE_DIR}/bench/sound)
target_link_options(engine_sound_clock PRIVATE -Wl,--wrap=aligned_alloc)

# The engine's tests are linked with the allocator wrapped.
target_sources(engine_buttons PRIVATE render/allocations.c)
target_link_options(engine_buttons PRIVATE -Wl,--wrap=aligned_alloc)
target_sources(engine_displays PRIVATE render/allocations.c)
target_link_options(engine_displays PRIVATE -Wl,--wrap=aligned_alloc)
target_sources(engine_shaders PRIVATE render/allocations.c)
target_link_options(engine_shaders PRIVATE -Wl,--wrap=aligned_alloc)

# The show's tests count allocations too.
target_sources(show_test_kit PRIVATE render/allocations.c)
target_link_options(show_test_kit PUBLIC -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
scrim_unit_tests(control m)
target_sources(control_test_kit PRIVATE show/rig.c)
