helio_tests(models helio_test_project draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB)
