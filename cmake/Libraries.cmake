# Changes only when a program that was built against an earlier release would break: see docs/c-api.md.
set(SCRIM_ABI 0)

# scrim_library(TARGET FILE_NAME modules...)
#
# Makes a shared library that holds the whole of those modules and exports only the public API.
function(scrim_library target file_name)
    add_library(${target} SHARED)
    foreach(module IN LISTS ARGN)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:scrim_${module}>)
        target_link_libraries(${target} PRIVATE scrim_${module})
    endforeach()
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_include_directories(${target} INTERFACE ${PROJECT_SOURCE_DIR}/include)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
    if(NOT SCRIM_SANITIZE) # a sanitizer's own symbols may be the program's to supply
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${file_name} VERSION ${PROJECT_VERSION} SOVERSION ${SCRIM_ABI}
        LINKER_LANGUAGE C LINK_DEPENDS ${exports})
endfunction()

scrim_library(scrim-core scrim-core base ecs doc)
