# The target `helio_package` makes an installation in package/helio, and an archive of it.

include(CMakePackageConfigHelpers)
write_basic_package_version_file(helioConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(GENERATE OUTPUT helioConfig.cmake.in INPUT ${CMAKE_CURRENT_LIST_DIR}/helioConfig.cmake.in
     CONDITION $<COMPILE_LANGUAGE:CXX>)

get_target_property(prefix SDL3::Headers INTERFACE_INCLUDE_DIRECTORIES)
cmake_path(GET prefix PARENT_PATH prefix)
# The tests run this too, with an OUT of their own.
file(CONFIGURE OUTPUT Package.cmake @ONLY CONTENT [[
set(BUILD "@PROJECT_BINARY_DIR@")
set(PREFIX "@prefix@")
set(COMPILER "@CMAKE_CXX_COMPILER@")
include("@CMAKE_CURRENT_LIST_DIR@/scripts/Package.cmake")
]])

set(archive ${PROJECT_BINARY_DIR}/package/helio-${PROJECT_VERSION}-linux-x86_64.tar.gz)
add_custom_target(helio_package
  COMMAND ${CMAKE_COMMAND} -DOUT=${PROJECT_BINARY_DIR}/package/helio -P Package.cmake
  COMMAND ${CMAKE_COMMAND} -E chdir package ${CMAKE_COMMAND} -E tar czf ${archive} helio
  COMMAND ${CMAKE_COMMAND} -E echo "wrote ${archive}"
  DEPENDS helio helio-editor helio-kit VERBATIM)
