# helio_shaders(TARGET file... [VARIANT name])
#
# Compiles GLSL to SPIR-V at build time. For `sky.frag`, TARGET can then include
# "spirv/sky.frag.hpp", which defines the array of words `helio::spirv::sky_frag`. The variant `night`
# is compiled with NIGHT defined, and named as if the file were `sky.frag.night`.
function(helio_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VARIANT" "")
  get_property(glslc GLOBAL PROPERTY HELIO_GLSLC)
  get_property(includes GLOBAL PROPERTY HELIO_INCLUDE_DIR)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/spirv)
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    if(arg_VARIANT)
      string(APPEND name .${arg_VARIANT})
      string(TOUPPER -D${arg_VARIANT} define)
    endif()
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(CONFIGURE OUTPUT ${folder}/${name}.hpp CONTENT [[
#pragma once
#include <cstdint>
namespace helio::spirv {
inline constexpr std::uint32_t ${identifier}[] = {
#include "${name}.words"
};
}
]])
    add_custom_command(OUTPUT ${folder}/${name}.words
      COMMAND ${glslc} -I ${includes} --target-env=vulkan1.3 -O -Werror -mfmt=num
              -MD -MF ${folder}/${name}.d ${define} -o ${folder}/${name}.words ${source}
      DEPENDS ${source} DEPFILE ${folder}/${name}.d COMMENT "Compiling shader ${name}" VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.words)
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
