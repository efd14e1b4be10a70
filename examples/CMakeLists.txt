add_executable(helio_leaves leaves/main.cpp)
target_link_libraries(helio_leaves PRIVATE helio::cli helio_warnings)
target_precompile_headers(helio_leaves REUSE_FROM helio_precompiled)
