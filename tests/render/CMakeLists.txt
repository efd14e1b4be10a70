helio_tests(render helio::render helio_test_project)
