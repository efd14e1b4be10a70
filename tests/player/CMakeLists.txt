helio_tests(player helio_test_project helio::player SDL3::SDL3)
