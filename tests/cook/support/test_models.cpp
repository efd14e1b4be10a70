#include "tests/cook/support/test_models.hpp"

#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

std::string square_buffer() {
  return bytes_of<float>({0, 0, 0, 0, 0, 1, 0, 1,  //
                          1, 0, 0, 0, 0, 1, 1, 1,  //
                          1, 1, 0, 0, 0, 1, 1, 0,  //
                          0, 1, 0, 0, 0, 1, 0, 0}) +
         bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3});
}

std::string square_gltf(std::string_view primitive, std::string_view top) {
  const std::string file = R"({"asset": {"version": "2.0"},
"buffers": [{"uri": "square.bin", "byteLength": 140}],
"bufferViews": [{"buffer": 0, "byteLength": 128, "byteStride": 32},
  {"buffer": 0, "byteOffset": 128, "byteLength": 12}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": 4, "type": "VEC2"},
  {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"meshes": [{"name": "Square", "primitives": [
  {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3@}]}],
"nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]$})";
  return replaced(replaced(file, "$", top), "@", primitive);
}

std::string square_glb(const std::string& png) {
  std::string json = square_gltf(R"(, "material": 0)", R"(,
"images": [{"bufferView": 2, "name": "paint"}], "textures": [{"source": 0, "sampler": 0}],
"samplers": [{"wrapS": 33071}], "materials": [{"normalTexture": {"index": 0},
  "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
  json = replaced(json, R"("uri": "square.bin", "byteLength": 140)",
                  text(R"("byteLength": {})", 140 + png.size()));
  json =
      replaced(json, "12}]",
               text(R"(12}}, {{"buffer": 0, "byteOffset": 140, "byteLength": {}}}])", png.size()));
  return glb_file(json, square_buffer() + png);
}

}  // namespace helio::testing
