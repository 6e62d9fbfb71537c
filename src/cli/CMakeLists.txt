file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(scrim ${sources})
target_link_libraries(scrim PRIVATE scrim_server)
target_compile_definitions(scrim PRIVATE SCRIM_VERSION="${PROJECT_VERSION}")
set_target_properties(scrim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The man page and the completions. A sanitized program may be unable to start without setarch, so it makes none.
if(NOT SCRIM_SANITIZE)
    add_custom_command(TARGET scrim POST_BUILD COMMAND scrim --write-reference ${PROJECT_BINARY_DIR} VERBATIM)
endif()
