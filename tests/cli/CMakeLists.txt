add_executable(helio_leaky leaky/main.cpp)
set_target_properties(helio_leaky PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(helio_leaky PRIVATE helio::cli helio_warnings)
target_precompile_headers(helio_leaky REUSE_FROM helio_precompiled)

helio_tests(cli helio_test_project)
target_compile_definitions(cli_tests PRIVATE HELIO_PROGRAM="$<TARGET_FILE:helio>"
                           HELIO_LEAVES_PROGRAM="$<TARGET_FILE:leaves>"
                           HELIO_LEAKY_PROGRAM="$<TARGET_FILE:helio_leaky>"
                           HELIO_BUILD_DIR="${PROJECT_BINARY_DIR}" HELIO_CMAKE="${CMAKE_COMMAND}"
                           HELIO_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(cli_tests helio helio-editor helio-kit leaves leaves-editor leaves-kit helio_leaky)
