find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
scrim_module(server USES base doc link show stage kept rules media render control edit engine
             LIBRARIES ${CIVETWEB_LIBRARY} scrim_editor)
