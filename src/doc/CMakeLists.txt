scrim_module(doc USES base ecs PACKAGES jansson)
# Patches and values are Jansson's JSON, so whoever uses them needs it too.
target_link_libraries(scrim_doc PUBLIC PkgConfig::doc_packages)
