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

# An exported game has this library in place of ICU's own.
add_executable(helio_trim_icu trim_icu/main.cpp)
target_compile_features(helio_trim_icu PRIVATE cxx_std_23)
target_link_libraries(helio_trim_icu PRIVATE PkgConfig::icu icudata helio_warnings)
add_custom_command(OUTPUT icu.dat COMMAND helio_trim_icu icu.dat DEPENDS helio_trim_icu)
file(CONFIGURE OUTPUT icu_data.c CONTENT [[
#include <unicode/utypes.h>
_Alignas(16) const unsigned char U_ICUDATA_ENTRY_POINT[] = {
#embed "icu.dat"
};
]])
add_library(helio_icu_data SHARED icu_data.c icu.dat)
target_include_directories(helio_icu_data SYSTEM PRIVATE ${icu_INCLUDE_DIRS})
set_source_files_properties(icu_data.c PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/icu.dat)
string(REGEX MATCH "^[0-9]+" icu_major ${icu_VERSION})
set_target_properties(helio_icu_data PROPERTIES OUTPUT_NAME icudata SOVERSION ${icu_major})
set_target_properties(helio_trim_icu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
