cmake_minimum_required(VERSION 3.28)
if(NOT COMMAND helio_add_game)  # As it is when helio's own build includes this folder.
  project(leaves LANGUAGES CXX)
  find_package(helio REQUIRED)
endif()

helio_add_game(leaves SOURCES leaves.cpp streaks.cpp SHADERS streak.vert streak.frag
               IMPORTERS palette_importer.cpp EDITOR_SOURCES widgets.cpp)
