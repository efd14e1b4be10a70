// A shader file becomes the engine's stages with the user's functions compiled into them.
#include "helio/cook/importer.hpp"
#include "helio/cook/shading/user_glsl.hpp"

namespace helio::cooking {
namespace {

Status import_shader(Import& import) {
  const auto read = [&](const std::string& path) {
    return path.starts_with("assets/") ? import.read_file(path)
                                       : import.read_beside(path, Naming::Relative);
  };
  const ExpandedGlsl written =
      HELIO_TRY(expand_glsl(import.path_for_error(import.guid()), import.source(), read));
  const UserGlsl user = HELIO_TRY(adapt_glsl(written));
  const bool post = user.interface.post;
  // The fragment stage has every function, so it is the one to find what is wrong with any.
  const std::vector<std::uint32_t> fragment =
      HELIO_TRY(compile_glsl(post ? "post.frag" : "surface.frag", user.for_fragments));
  std::vector<std::uint32_t> vertex;
  std::vector<std::uint32_t> cutout;
  if (!post) {
    vertex = HELIO_TRY(compile_glsl("surface.vert", user.for_vertices));
    cutout = HELIO_TRY(compile_glsl("cutout.frag", user.for_fragments));
  }
  return import.emit({}, asset_type::shader,
                     encode_shader({user.interface, vertex, fragment, cutout}));
}

}  // namespace

Importer shader_importer() {
  std::uint64_t hash = hash_bytes(encode_shader({}));
  for (const GlslFile& file : engine_shaders()) {
    hash = hash_text(file.source, hash);
  }
  return {.type = asset_type::shader,
          .matches = {".shader"},
          .version = text("2 {} {}", hash, HELIO_SHADERC_VERSION),
          .stage = Stage::Shaders,
          .run = import_shader};
}

}  // namespace helio::cooking
