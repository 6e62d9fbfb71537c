# Makes scrim_editor, a library that holds the editor's page as `editor_page`. Its packages go into the build folder.
find_program(NODE_PROGRAM NAMES node nodejs REQUIRED)
find_program(NPM_PROGRAM npm REQUIRED)

set(editor ${PROJECT_SOURCE_DIR}/editor)
set(editor_packages ${PROJECT_BINARY_DIR}/editor)
set(editor_page ${editor_packages}/page.c)
file(MAKE_DIRECTORY ${editor_packages})
file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS ${editor}/src/*)

add_custom_command(OUTPUT ${editor_packages}/installed
    COMMAND ${CMAKE_COMMAND} -E copy ${editor}/package.json ${editor}/package-lock.json .
    COMMAND ${NPM_PROGRAM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed
    DEPENDS ${editor}/package-lock.json
    WORKING_DIRECTORY ${editor_packages}
    COMMENT "Installing the editor's packages"
    VERBATIM)
add_custom_command(OUTPUT ${editor_page}
    COMMAND ${NODE_PROGRAM} ${editor}/build.js ${editor_packages} ${editor_page}
    DEPENDS ${editor_packages}/installed ${editor}/build.js ${editor}/tsconfig.json ${editor_sources}
    COMMENT "Bundling the editor"
    VERBATIM)
add_library(scrim_editor STATIC ${editor_page})
