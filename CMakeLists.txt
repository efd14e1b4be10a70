cmake_minimum_required(VERSION 3.28)
project(helio VERSION 0.1.0 LANGUAGES C CXX)

option(HELIO_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
set(HELIO_SANITIZE "" CACHE STRING "Sanitizers to build with, as given to -fsanitize=")

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)
include(cmake/Games.cmake)

# In layer order: a module uses only modules before it.
foreach(module IN ITEMS core platform jobs ecs asset gpu sim scene input ui physics anim audio nav script render player command cook document cli editor)
  add_subdirectory(src/helio/${module})
endforeach()

include(cmake/Package.cmake)

if(HELIO_TESTS)
  add_subdirectory(examples)
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
add_subdirectory(fuzz EXCLUDE_FROM_ALL)
