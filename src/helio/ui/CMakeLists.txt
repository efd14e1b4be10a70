find_package(Freetype REQUIRED GLOBAL)
find_package(harfbuzz CONFIG REQUIRED GLOBAL)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET GLOBAL icu-uc)
helio_module(ui USES input LINKS Freetype::Freetype harfbuzz::harfbuzz PkgConfig::icu)

# The last of every list of fonts, so that a project needs none of its own.
find_file(HELIO_DEFAULT_FONT Roboto-Medium.ttf PATH_SUFFIXES fonts REQUIRED)
configure_file(detail/default_font.cpp.in default_font.cpp @ONLY)
target_sources(helio_ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/default_font.cpp)
# `#embed` is C++26.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/default_font.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -w)
