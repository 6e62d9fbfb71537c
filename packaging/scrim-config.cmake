# find_package(scrim) gives scrim::scrim, scrim::core, and scrim::plugin, which is the headers alone.
# The real path, because the targets find their prefix from it, and /lib may be a link to /usr/lib.
get_filename_component(scrim_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${scrim_folder}/scrim-targets.cmake")
unset(scrim_folder)
