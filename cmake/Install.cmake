include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS scrim)
if(NOT SCRIM_SANITIZE) # see src/cli/CMakeLists.txt
    install(FILES ${PROJECT_BINARY_DIR}/scrim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${PROJECT_BINARY_DIR}/scrim.bash DESTINATION ${data}/bash-completion/completions RENAME scrim)
    install(FILES ${PROJECT_BINARY_DIR}/scrim.zsh DESTINATION ${data}/zsh/site-functions RENAME _scrim)
    install(FILES ${PROJECT_BINARY_DIR}/scrim.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()

# Side by side, so that the manual's links hold. What playing an example has left beside it stays behind.
install(DIRECTORY docs templates DESTINATION ${data}/scrim)
install(FILES CONTRIBUTING.md LICENSE DESTINATION ${data}/scrim)
install(DIRECTORY examples DESTINATION ${data}/scrim USE_SOURCE_PERMISSIONS
        FILES_MATCHING REGEX "\\.(c|fs|json|md|py|scrim|sh)$" REGEX "/(media|__pycache__|[^/]*\\.scrim\\.[^/]*)$" EXCLUDE)

# The program holds code of the editor's packages, and of cglm, which is all in its headers.
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES ${editor_licences} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright.editor)
file(REAL_PATH ${core_cglm_PREFIX}/share/doc/libcglm-dev/copyright cglm_licence)
install(FILES ${cglm_licence} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright.cglm OPTIONAL)

# The unit names the program by its whole path, which is known only while installing.
install(FILES packaging/sysusers.conf DESTINATION lib/sysusers.d RENAME scrim.conf)
string(CONFIGURE [[
    set(bin "@CMAKE_INSTALL_BINDIR@")
    cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    set(unit "${CMAKE_INSTALL_PREFIX}/lib/systemd/system/scrim.service")
    configure_file("@PROJECT_SOURCE_DIR@/packaging/scrim.service.in" "$ENV{DESTDIR}${unit}" @ONLY NO_SOURCE_PERMISSIONS)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${unit}")
]] write_unit @ONLY)
install(CODE "${write_unit}")

add_library(scrim_plugin INTERFACE)
set_target_properties(scrim_plugin PROPERTIES EXPORT_NAME plugin)
set_target_properties(scrim-core PROPERTIES EXPORT_NAME core)
set_target_properties(libscrim PROPERTIES EXPORT_NAME scrim)
install(TARGETS scrim-core libscrim scrim_plugin EXPORT scrim INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/scrim TYPE INCLUDE)

set(cmake_files ${CMAKE_INSTALL_LIBDIR}/cmake/scrim)
install(EXPORT scrim NAMESPACE scrim:: FILE scrim-targets.cmake DESTINATION ${cmake_files})
write_basic_package_version_file(scrim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/scrim-config.cmake ${PROJECT_BINARY_DIR}/scrim-config-version.cmake DESTINATION ${cmake_files})

# The file finds its prefix from where it lies, so `cmake --install --prefix` and moving the whole tree both work.
function(scrim_pkg_config pc_name pc_description)
    file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
    file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(packaging/scrim.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

scrim_pkg_config(scrim-core "Scrim's entities, components and systems")
scrim_pkg_config(scrim "Open, edit and render Scrim shows")
