helio_tests(sounds helio_test_project PkgConfig::sndfile)
