# Makes scrim_editor, a library that holds the editor's page as `editor_page`. Its packages go into the build folder.
set(SCRIM_EDITOR_PACKAGES "" CACHE PATH "A folder that holds the editor's node_modules, for a build with no network")
find_program(NODE_PROGRAM NAMES node nodejs REQUIRED)

set(editor ${PROJECT_SOURCE_DIR}/editor)
set(editor_built ${PROJECT_BINARY_DIR}/editor)
set(editor_page ${editor_built}/page.c)
set(editor_licences ${editor_built}/editor.txt)
file(MAKE_DIRECTORY ${editor_built})
file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS ${editor}/src/*)

if(SCRIM_EDITOR_PACKAGES)
    set(editor_packages ${SCRIM_EDITOR_PACKAGES})
    if(NOT EXISTS ${editor_packages}/node_modules/esbuild)
        message(FATAL_ERROR "SCRIM_EDITOR_PACKAGES is ${editor_packages}, which has no node_modules/esbuild. "
                            "Run `npm ci --omit=dev --ignore-scripts` in editor/, and name that folder.")
    endif()
else()
    find_program(NPM_PROGRAM npm REQUIRED)
    set(editor_packages ${editor_built})
    add_custom_command(OUTPUT ${editor_packages}/installed
        COMMAND ${CMAKE_COMMAND} -E copy ${editor}/package.json ${editor}/package-lock.json .
        COMMAND ${NPM_PROGRAM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
        COMMAND ${CMAKE_COMMAND} -E touch installed
        DEPENDS ${editor}/package-lock.json
        WORKING_DIRECTORY ${editor_packages}
        COMMENT "Installing the editor's packages"
        VERBATIM)
    list(APPEND editor_sources ${editor_packages}/installed)
endif()
add_custom_command(OUTPUT ${editor_page} ${editor_licences}
    COMMAND ${NODE_PROGRAM} ${editor}/build.js ${editor_packages} ${editor_page} ${editor_licences}
    DEPENDS ${editor}/build.js ${editor}/tsconfig.json ${editor_sources}
    COMMENT "Bundling the editor"
    VERBATIM)
add_library(scrim_editor STATIC ${editor_page})
