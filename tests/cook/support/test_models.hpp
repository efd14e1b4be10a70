// Small glTF files for tests to vary.
#pragma once

#include <string>
#include <string_view>

namespace helio::testing {

/// The buffer of `square_gltf`: a unit square in the XY plane that faces +Z, with (0, 0) of its UVs
/// at the top left.
std::string square_buffer();

/// Its buffer is "square.bin". `primitive` and `top` are members, each after a comma, to add to its
/// primitive and to the file. Accessors: 0 positions, 1 normals, 2 UVs, 3 indices.
std::string square_gltf(std::string_view primitive = {}, std::string_view top = {});

/// The same as one file, with `png` as the colour and the normals of its material.
std::string square_glb(const std::string& png);

}  // namespace helio::testing
