pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# A folder here is named after the module that it tests. Each test_*.c in it is one program, and any other C file in it
# is shared by those programs. Tests may include their module's private headers.
function(scrim_unit_tests module)
    file(GLOB tests CONFIGURE_DEPENDS ${module}/test_*.c)
    file(GLOB shared CONFIGURE_DEPENDS ${module}/*.c)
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
    endforeach()
endfunction()

scrim_unit_tests(base)
