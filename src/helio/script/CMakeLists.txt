pkg_check_modules(lua REQUIRED IMPORTED_TARGET GLOBAL lua>=5.5)
helio_module(script USES scene LINKS PkgConfig::lua)

foreach(name IN ITEMS references testing)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lua/${name}.lua)
  file(READ lua/${name}.lua ${name})
endforeach()
file(CONFIGURE OUTPUT testing.cpp @ONLY CONTENT [[
#include <string_view>
namespace helio::lua {
extern const std::string_view references_source = R"helio(@references@)helio";
extern const std::string_view testing_source = R"helio(@testing@)helio";
}
]])
target_sources(helio_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/testing.cpp)
