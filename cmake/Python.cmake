# A wheel cannot hold links, so each library goes into the package as one file, under the name that it is loaded by.
foreach(library scrim-core scrim-offline)
    install(FILES $<TARGET_FILE:${library}> DESTINATION scrim RENAME lib${library}.so.${SCRIM_ABI})
endforeach()
