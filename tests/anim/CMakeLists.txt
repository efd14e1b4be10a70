helio_tests(anim helio_test_project helio::player)
target_sources(anim_tests PRIVATE ../cook/models/model_files.cpp)
