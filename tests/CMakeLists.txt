find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Tests are not optimised, which halves their build time. The engine that they test is.
add_library(helio_test_options INTERFACE)
target_compile_options(helio_test_options INTERFACE -O0)
target_include_directories(helio_test_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(helio_test_options INTERFACE HELIO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(helio_test_options INTERFACE helio_options helio_warnings GTest::gtest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(helio_test_support STATIC ${support_sources})
target_link_libraries(helio_test_support PUBLIC helio_test_options helio::scene GTest::gtest_main)
target_precompile_headers(helio_test_support PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp
                          <gtest/gtest.h>)

# helio_tests(NAME [library...])
#
# Makes the program NAME_tests from the sources in the current folder. Each test in it runs in a
# process of its own, with the label NAME.
function(helio_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES ${helio_batches}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name}_tests PRIVATE helio_test_support ${ARGN})
  target_precompile_headers(${name}_tests REUSE_FROM helio_test_support)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
