helio_tests(cli helio_test_project)
target_compile_definitions(cli_tests PRIVATE HELIO_PROGRAM="$<TARGET_FILE:helio>"
                           HELIO_LEAVES_PROGRAM="$<TARGET_FILE:helio_leaves>")
add_dependencies(cli_tests helio helio_leaves)
