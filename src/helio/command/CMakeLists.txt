find_package(CLI11 CONFIG REQUIRED)
helio_module(command USES player LINKS CLI11::CLI11)
# Parsing a command line needs no speed, and optimising CLI11 takes longer than any other file. Not
# -O0: the linker would take this file's copies of the standard library's functions for everyone.
set_source_files_properties(parser.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O1)

add_executable(helio-player main.cpp)
target_link_libraries(helio-player PRIVATE helio::command helio_warnings)
target_precompile_headers(helio-player REUSE_FROM helio_precompiled)
helio_add_kit(helio)
