#include "fuzz/targets.hpp"
#include "helio/audio/sound_reader.hpp"
#include "helio/cook/assimp/obj_text.hpp"
#include "helio/cook/models/read_model.hpp"
#include "helio/cook/sounds/loop_points.hpp"
#include "helio/cook/textures/decode_image.hpp"

namespace helio::fuzz {
namespace {

/// A large image takes the same paths as a small one, far more slowly.
void image(std::string_view format, ByteSpan input) {
  const Result<cooking::ImageHeader> header = cooking::read_image_header(input);
  const std::uint64_t pixels = header ? std::uint64_t{header->size.width} * header->size.height : 0;
  if (!header || header->format != format || pixels > 1 << 18) {
    return;
  }
  if (const Result<cooking::SourceImage> decoded = cooking::decode_image(input)) {
    HELIO_ASSERT(decoded->size == header->size && decoded->pixels.size() == 4 * pixels,
                 "an image is not the size that its header gives");
  }
}

}  // namespace

void gltf(ByteSpan input) {
  if (cooking::format_of(input) == cooking::ModelFormat::Gltf) {
    import_as(".gltf", input);
  }
}

void fbx(ByteSpan input) {
  if (cooking::format_of(input) == cooking::ModelFormat::Fbx) {
    import_as(".fbx", input);
  }
}

void obj(ByteSpan input) {
  const std::array libraries = {foreign::MaterialLibrary{"a.mtl", std::string(as_text(input))}};
  std::ignore = foreign::canonical_mtl(libraries);
  if (cooking::format_of(input) == cooking::ModelFormat::Obj) {
    import_as(".obj", input);
  }
}

/// helio walks the markers, and libjpeg-turbo does the rest.
void jpeg(ByteSpan input) {
  image("jpeg", input);
}

void tga(ByteSpan input) {
  image("tga", input);
}

void pnm(ByteSpan input) {
  image("pnm", input);
}

void hdr(ByteSpan input) {
  image("hdr", input);
}

/// The loop points, tags and pages. The samples are libsndfile's to read.
void sound(ByteSpan input) {
  std::ignore = cooking::read_written_loop(input);
  std::ignore = SoundReader::open(input, false);
}

}  // namespace helio::fuzz
