helio_tests(cells helio_test_project)
