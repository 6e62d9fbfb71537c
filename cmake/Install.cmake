include(GNUInstallDirs)

install(TARGETS scrim scrim-core libscrim)
install(DIRECTORY include/scrim TYPE INCLUDE)
install(DIRECTORY templates DESTINATION ${CMAKE_INSTALL_DATADIR}/scrim)

# The file finds its prefix from where it lies, so `cmake --install --prefix` and moving the whole tree both work.
function(scrim_pkg_config pc_name pc_description)
    file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
    file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/scrim.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

scrim_pkg_config(scrim-core "Scrim's entities, components and systems")
scrim_pkg_config(scrim "Open, edit and render Scrim shows")
