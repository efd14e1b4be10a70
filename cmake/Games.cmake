# Makes the programs of a game that has C++ of its own. An installed helio has this file too.

include(${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake)

# helio_add_kit(PROGRAM)
#
# Gathers what `PROGRAM export` copies: the target PROGRAM-player, its libraries and their notices.
function(helio_add_kit name)
  set(kit ${PROJECT_BINARY_DIR}/share/helio/players/${name})
  set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts)
  # An installed helio has none: its own copy is the small one.
  set(icu "$<$<TARGET_EXISTS:helio_icu_data>:$<TARGET_FILE:helio_icu_data>>")
  add_custom_command(OUTPUT ${kit}/player
    COMMAND ${CMAKE_COMMAND} -DPLAYER=$<TARGET_FILE:${name}-player> -DKIT=${kit}
            -DCOMPILER=${CMAKE_CXX_COMPILER} -DICU_DATA=${icu} -P ${scripts}/Kit.cmake
    DEPENDS ${name}-player ${icu} ${scripts}/Kit.cmake ${scripts}/Bundling.cmake
    COMMENT "Gathering what ${name} exports" VERBATIM)
  add_custom_target(${name}-kit ALL DEPENDS ${kit}/player)
endfunction()

# helio_add_game(NAME SOURCES source... [SHADERS file...] [IMPORTERS source...]
#                [EDITOR_SOURCES source...] [LINKS library...])
#
# Makes bin/NAME, bin/NAME-editor and bin/NAME-player. SOURCES define `helio::game_modules`, and
# are the target NAME-modules, which can include the SHADERS. IMPORTERS, if there are any, define
# `helio::cooking::game_importers`, and EDITOR_SOURCES `helio::customize_editor`.
function(helio_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SHADERS;IMPORTERS;EDITOR_SOURCES;LINKS")
  add_library(${name}-modules OBJECT ${arg_SOURCES})
  target_link_libraries(${name}-modules PUBLIC helio::player ${arg_LINKS})
  helio_shaders(${name}-modules ${arg_SHADERS})
  set(widgets "")
  if(arg_EDITOR_SOURCES)
    set(widgets customize_editor)
  endif()
  _helio_add_program(${name} ${name} cli cli/cli.hpp "run_command_line(words, game_modules)")
  _helio_add_program(${name} ${name}-player command command/shipped.hpp
                     "run_shipped_game(words, game_modules)")
  _helio_add_program(${name} ${name}-editor editor editor/editor.hpp
                     "run_command_line(words, game_modules, editor_entry(${widgets}))")
  target_sources(${name}-editor PRIVATE ${arg_EDITOR_SOURCES})
  if(arg_IMPORTERS)
    add_library(${name}-importers OBJECT ${arg_IMPORTERS})
    target_link_libraries(${name}-importers PUBLIC helio::cli)
    target_link_libraries(${name} PRIVATE ${name}-importers)
    target_link_libraries(${name}-editor PRIVATE ${name}-importers)
  endif()
  helio_add_kit(${name})
endfunction()

function(_helio_add_program game program module header call)
  set(main ${CMAKE_CURRENT_BINARY_DIR}/${program}.main.cpp)
  file(CONFIGURE OUTPUT ${main} @ONLY CONTENT [[
#include "helio/@header@"
#include "helio/player/game.hpp"

int main(int count, char** arguments) {
  using namespace helio;
  const std::span words(arguments, static_cast<std::size_t>(count));
  return @call@;
}
]])
  add_executable(${program} ${main})
  target_link_libraries(${program} PRIVATE ${game}-modules helio::${module})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
