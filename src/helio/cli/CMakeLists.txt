find_package(CLI11 CONFIG REQUIRED)
helio_module(cli USES player document LINKS CLI11::CLI11)
# Parsing a command line needs no speed, and optimising CLI11 takes longer than any other file. Not
# -O0: the linker would take this file's copies of the standard library's functions for everyone.
set_source_files_properties(detail/parser.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS -O1)

# A template's `dot.NAME` becomes `.NAME`, which here would act on this repository.
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} templates/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(entries "")
foreach(template IN LISTS templates)
  file(READ ${template} content)
  string(REPLACE "/dot." "/." path ${template})
  string(REGEX REPLACE "^templates/([^/]+)/(.+)$" "\"\\1\", \"\\2\"" names ${path})
  string(APPEND entries "      {${names}, R\"helio(${content})helio\"},\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS editor_stubs.lua)
file(READ editor_stubs.lua editor_stubs)
configure_file(detail/templates.cpp.in templates.cpp @ONLY)
target_sources(helio_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/templates.cpp)

add_executable(helio main.cpp)
target_link_libraries(helio PRIVATE helio::cli helio_warnings)
target_precompile_headers(helio REUSE_FROM helio_precompiled)
