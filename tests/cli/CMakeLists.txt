helio_tests(cli)
target_compile_definitions(cli_tests PRIVATE HELIO_PROGRAM="$<TARGET_FILE:helio>"
                           HELIO_LEAVES_PROGRAM="$<TARGET_FILE:helio_leaves>")
add_dependencies(cli_tests helio helio_leaves)
