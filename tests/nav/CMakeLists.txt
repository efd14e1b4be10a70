helio_tests(nav helio_test_project)
