helio_tests(ui helio::ui)
