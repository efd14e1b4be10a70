// Turns what a user wrote into the "user.glsl" of the engine's shaders.
//
// Each `uniform` becomes a global that is filled from a row of parameters. Each name at the top
// level gets a prefix, so that no later version of the engine's own GLSL can clash with it. A
// `sampler2D` becomes a struct of indices into the texture table, which is looked up at each use.
#pragma once

#include "helio/cook/shading/glsl_compiler.hpp"
#include "helio/scene/shader_asset.hpp"

namespace helio::cooking {

inline constexpr std::string_view user_prefix = "helioUser";

struct UserGlsl {
  ShaderInterface interface;
  ExpandedGlsl for_fragments;
  ExpandedGlsl for_vertices;  ///< Without the functions that `vertex` never reaches.
};

Result<UserGlsl> adapt_glsl(const ExpandedGlsl& written);

}  // namespace helio::cooking
