# Changes only when a program that was built against an earlier release would break: see docs/compatibility.md.
set(SCRIM_ABI 0)

# Links the whole of the modules that follow into a target, so that it has their public functions, called or not.
function(scrim_link_whole target)
    foreach(module IN LISTS ARGN)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:scrim_${module}>)
        target_link_libraries(${target} PRIVATE scrim_${module})
    endforeach()
endfunction()

# scrim_library(TARGET FILE_NAME PREFIX modules...)
#
# Makes a shared library that exports those modules' public functions whose names have the prefix, and nothing else.
function(scrim_library target file_name prefix)
    set(exports ${PROJECT_BINARY_DIR}/${target}.exports)
    file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${prefix}*; local: *; };\n")
    add_library(${target} SHARED)
    scrim_link_whole(${target} ${ARGN})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
    if(NOT SCRIM_SANITIZE) # a sanitizer's own symbols may be the program's to supply
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${file_name} VERSION ${PROJECT_VERSION} SOVERSION ${SCRIM_ABI}
        LINKER_LANGUAGE C LINK_DEPENDS ${exports})
endfunction()

scrim_library(scrim-core scrim-core scrim_ base ecs doc link)
# The Python package's own, for shows that are not running. It is not part of the C API.
scrim_library(scrim-offline scrim-offline scrim_offline_ offline)
if(SCRIM_PYTHON_ONLY)
    return()
endif()

scrim_library(libscrim scrim scrim_ base ecs doc link show api)

# A plugin takes Scrim's functions from the program that loads it.
scrim_link_whole(scrim base ecs doc link show)
set_target_properties(scrim PROPERTIES ENABLE_EXPORTS ON)
