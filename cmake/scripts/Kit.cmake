# Fills the folder KIT with PLAYER, its libraries and their notices.
cmake_minimum_required(VERSION 3.28)
include(${CMAKE_CURRENT_LIST_DIR}/Bundling.cmake)

file(REMOVE_RECURSE ${KIT})
copy_libraries(${KIT}/lib EXECUTABLES ${PLAYER})
copy_notices(${KIT}/licenses)
copy_program(${PLAYER} ${KIT}/player lib)
