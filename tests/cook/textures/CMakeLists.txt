helio_tests(textures helio_test_project helio::gpu PkgConfig::turbojpeg)
target_sources(textures_tests PRIVATE driver/driver_decoder.cpp)
pkg_check_modules(webp_encoder REQUIRED IMPORTED_TARGET libwebp)
target_link_libraries(textures_tests PRIVATE PkgConfig::webp_encoder)
