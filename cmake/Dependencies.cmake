# The libraries that more than one module uses. A module finds its own in its CMakeLists.txt.

find_package(PkgConfig REQUIRED)
find_package(glm CONFIG REQUIRED)
target_link_libraries(helio_options INTERFACE glm::glm-header-only)

# For Shaders.cmake, which a game's own build calls too.
find_program(HELIO_GLSLC glslc REQUIRED)
set_property(GLOBAL PROPERTY HELIO_GLSLC ${HELIO_GLSLC})
set_property(GLOBAL PROPERTY HELIO_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/src)
