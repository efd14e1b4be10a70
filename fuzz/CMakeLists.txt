# Every build has these as objects, so that the linter sees them. Only the `fuzz` preset links them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(helio_fuzz_targets OBJECT ${sources})
target_include_directories(helio_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(helio_fuzz_targets PUBLIC helio::cook PRIVATE helio_warnings)
target_precompile_headers(helio_fuzz_targets REUSE_FROM helio_precompiled)

if(HELIO_SANITIZE MATCHES "fuzzer")
  add_executable(helio_fuzz)
  target_link_libraries(helio_fuzz PRIVATE helio_fuzz_targets)
  target_link_options(helio_fuzz PRIVATE -fsanitize=fuzzer)
endif()
