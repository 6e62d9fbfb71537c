find_package(PkgConfig REQUIRED)

# scrim_module(NAME [USES modules...] [PACKAGES pkg-config names...] [LIBRARIES libraries...])
#
# Makes the static library scrim_NAME from every source file under the current folder. Other modules see only its include/
# folder, and only if they name it in USES. Its packages' headers reach nobody else.
function(scrim_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PACKAGES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
    add_library(scrim_${name} STATIC ${sources})
    target_include_directories(scrim_${name} PUBLIC include PRIVATE .)
    list(TRANSFORM arg_USES PREPEND scrim_)
    target_link_libraries(scrim_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
    if(arg_PACKAGES)
        pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
        target_link_libraries(scrim_${name} PRIVATE PkgConfig::${name}_packages)
    endif()
endfunction()
