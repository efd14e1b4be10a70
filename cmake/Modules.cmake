# The headers that nearly every file needs, compiled once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
add_library(helio_precompiled OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(helio_precompiled PRIVATE helio_options helio_warnings)
target_precompile_headers(helio_precompiled PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)

# Each compiled file pays a second or two for the same templates, so sources are compiled three at a
# time. More would make the build after one edit too slow.
set(helio_batches UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 3)

# For a module of many folders, so that a new file rebuilds only its own folder.
function(helio_batch_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    list(LENGTH in_${folder} before)
    list(APPEND in_${folder} ${source})
    math(EXPR batch "${before} / 3")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()

# helio_module(NAME [USES module...] [LINKS library...] [PRECOMPILE header...] [BATCH_BY_FOLDER])
#
# Makes the library helio::NAME from the sources in and below the current folder. USES are the
# helio modules whose headers it may include; LINKS are third-party libraries, kept private.
# PRECOMPILE gives it a precompiled header of its own, with these headers added to the common ones.
function(helio_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BATCH_BY_FOLDER" "" "USES;LINKS;PRECOMPILE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND helio::)
  add_library(helio_${name} STATIC ${sources})
  set_target_properties(helio_${name} PROPERTIES ${helio_batches})
  if(arg_BATCH_BY_FOLDER)
    helio_batch_by_folder(helio_${name} ${sources})
  endif()
  add_library(helio::${name} ALIAS helio_${name})
  target_link_libraries(helio_${name} PUBLIC helio_options ${arg_USES}
                        PRIVATE helio_warnings ${arg_LINKS})
  if(arg_PRECOMPILE)
    target_precompile_headers(helio_${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp
                              ${arg_PRECOMPILE})
  else()
    target_precompile_headers(helio_${name} REUSE_FROM helio_precompiled)
  endif()
endfunction()
