find_package(Threads REQUIRED)
scrim_module(base LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(scrim_base PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(scrim_base PUBLIC Threads::Threads m)
