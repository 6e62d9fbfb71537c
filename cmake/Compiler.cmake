set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
# C++ is only for the wrapper around OpenColorIO.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Assertions stay on in a release: a clear stop beats a corrupted show file.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g")
set(CMAKE_CXX_FLAGS_RELEASE ${CMAKE_C_FLAGS_RELEASE})
set(CMAKE_CXX_FLAGS_DEBUG ${CMAKE_C_FLAGS_DEBUG})

# Fused multiply-adds would make the bytes of a picture depend on the processor.
add_compile_options(-ffp-contract=off -fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wno-missing-field-initializers)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_compile_definitions(_GNU_SOURCE)

if(SCRIM_WERROR)
    add_compile_options(-Werror)
endif()
if(SCRIM_SANITIZE)
    add_compile_options(-fsanitize=${SCRIM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SCRIM_SANITIZE})
endif()
