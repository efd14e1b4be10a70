#include "helio/scene/node.hpp"
#include "helio/scene/visuals.hpp"
#include "tests/cook/models/model_files.hpp"
#include "tests/cook/support/test_models.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view normal_mapped = R"(, "images": [{"uri": "n.png"}],
  "textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}])";

struct CookModel : ModelProject {
  CookModel() {
    write("assets/square.bin", square_buffer());
    write("assets/n.png", grey_png(128));
  }

  ModelData cook_gltf(std::string_view file) {
    write("assets/a.gltf", file);
    must_cook();
    return model("assets/a.gltf");
  }
};

/// Each corner as its x and y, such as "00 10 11 ".
std::string outline_of(const ModelData& model) {
  std::string corners;
  for (const Vertex& corner : corners_in(model, model.meshes[0])) {
    corners += text("{}{} ", corner.position.x, corner.position.y);
  }
  return corners;
}

TEST_F(CookModel, InterleavedAttributesAreRead) {
  const ModelData model = cook_gltf(square_gltf());
  EXPECT_EQ(outline_of(model), "00 10 11 00 11 01 ");
  ASSERT_EQ(model.vertices.size(), 4);
  EXPECT_EQ(model.vertices[1].uv, Vec2(1, 1));
  EXPECT_EQ(corners_in(model, model.meshes[0])[1].normal, Vec3(0, 0, 1));
  EXPECT_EQ(model.meshes[0].bounds.max, Vec3(1, 1, 0));
  EXPECT_EQ(model.materials[model.parts[0].material].metallic, 1);
}

TEST_F(CookModel, EachModeBecomesAListThatKeepsItsWinding) {
  const auto in_mode = [&](int mode) {
    return outline_of(
        cook_gltf(replaced(square_gltf(), R"("indices": 3)", text(R"("mode": {})", mode))));
  };
  EXPECT_EQ(in_mode(5), "00 10 11 10 01 11 ");
  EXPECT_EQ(in_mode(6), "10 11 00 11 01 00 ");
  EXPECT_EQ(in_mode(1), "00 10 11 01 ");
  EXPECT_EQ(in_mode(2), "00 10 10 11 11 01 01 00 ");
  EXPECT_EQ(in_mode(3), "00 10 10 11 11 01 ");
  EXPECT_EQ(model("assets/a.gltf").meshes[0].topology, Topology::Lines);
  EXPECT_EQ(in_mode(0), "00 10 11 01 ");
  EXPECT_EQ(model("assets/a.gltf").meshes[0].topology, Topology::Points);
  EXPECT_EQ(said, "");
}

TEST_F(CookModel, QuantizedAndSparseAccessorsAreRead) {
  // The data URI holds the bytes 127 0 0 0, 0 128 0 0, 2, 255 0 51.
  const ModelData model = cook_gltf(R"({"asset": {"version": "2.0"},
    "extensionsRequired": ["KHR_mesh_quantization"],
    "buffers": [{"byteLength": 12, "uri": "data:application/gltf-buffer;base64,fwAAAACAAAAC/wAz"}],
    "bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4},
                    {"buffer": 0, "byteOffset": 8, "byteLength": 4}],
    "accessors": [
      {"bufferView": 0, "componentType": 5120, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "componentType": 5120, "count": 3, "type": "VEC2", "normalized": true},
      {"componentType": 5121, "count": 3, "type": "VEC3", "normalized": true, "sparse": {"count": 1,
        "indices": {"bufferView": 1, "componentType": 5121},
        "values": {"bufferView": 1, "byteOffset": 1}}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}}]}],
    "nodes": [{"mesh": 0}]})");
  EXPECT_EQ(outline_of(model), "1270 0-128 2-1 ");
  EXPECT_EQ(model.vertices[0].uv, Vec2(1, 0));
  EXPECT_EQ(model.vertices[1].uv, Vec2(0, -1));
  const std::vector<Vertex> corners = corners_in(model, model.meshes[0]);
  EXPECT_EQ(corners[1].color, Vec4(0, 0, 0, 1));
  EXPECT_TRUE(near(Vec3(corners[2].color), {1, 0, 0.2F}, 0.002F));
  EXPECT_EQ(corners[2].normal, Vec3(0, 0, -1));
}

TEST_F(CookModel, TangentsFollowUAndSplitWhereItMirrors) {
  const std::string file = square_gltf(R"(, "material": 0)", normal_mapped);
  const ModelData plain = cook_gltf(file);
  for (const Vertex& vertex : corners_in(plain, plain.meshes[0])) {
    EXPECT_EQ(vertex.tangent, Vec4(1, 0, 0, 1));
  }
  // The top left corner takes the UVs of the bottom right, which mirrors about the diagonal.
  write("assets/square.bin", square_buffer().replace(120, 8, bytes_of<float>({1, 1})));
  const ModelData model = cook_gltf(file);
  ASSERT_EQ(model.vertices.size(), 6);
  for (std::size_t corner = 0; corner < 6; ++corner) {
    const Vec4 tangent = corners_in(model, model.meshes[0])[corner].tangent;
    EXPECT_TRUE(near(Vec3(tangent), corner < 3 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    EXPECT_EQ(tangent.w, corner < 3 ? 1 : -1);
  }
}

TEST_F(CookModel, NodesPlaceMeshesAndServeAsAPrefab) {
  write_scene("assets/a.scene", R"({"uid": "m", "prefab": "assets/a.gltf",
    "overrides": {"Arm.2": {"Model.glow": 4}}})");
  const ModelData whole = cook_gltf(replaced(square_gltf(), R"([{"mesh": 0}])", R"([
    {"name": "Arm", "children": [2], "translation": [5, 0, 0], "rotation": [0, 0, 0.7071, 0.7071]},
    {"name": "Unused", "mesh": 0},
    {"name": "Arm", "mesh": 0, "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 1,0,0,1]}])"));
  ASSERT_EQ(whole.parts.size(), 1);
  EXPECT_TRUE(near(whole.parts[0].transform.transform_point({1, 0, 0}), {5, 3, 0}));
  const auto nodes = scene("assets/a.scene");
  ASSERT_EQ(nodes.size(), 3);
  EXPECT_EQ(nodes[2].uid, "m/Arm.2");
  EXPECT_EQ(nodes[2].parent, cooked_reference(1));
  EXPECT_EQ(component_of<Transform>(nodes[2]).scale, Vec3(2));
  EXPECT_EQ(component_of<Model>(nodes[2]).glow, 4);
  EXPECT_EQ(component_of<Model>(nodes[2]).asset, record("assets/a.gltf#mesh/Square").guid);

  write("assets/a.gltf.meta", replaced(read("assets/a.gltf.meta"), "scale\": 1", "scale\": 0.1"));
  EXPECT_EQ(must_cook(), (Paths{"assets/a.gltf", "assets/a.scene"}));
  EXPECT_TRUE(near(model("assets/a.gltf").parts[0].transform.position(), {0.5F, 0.1F, 0}));
}

TEST_F(CookModel, MaterialsKeepTheirFactorsSamplersAndTransforms) {
  const Material material = cook_gltf(square_gltf(R"(, "material": 0)", R"(,
    "images": [{"uri": "n.png"}], "textures": [{"source": 0, "sampler": 0}],
    "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
    "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "emissiveFactor": [1, 0.5, 0], "occlusionTexture": {"index": 0, "texCoord": 1},
      "emissiveTexture": {"index": 0, "texCoord": 2},
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
      "pbrMetallicRoughness": {"roughnessFactor": 0.5, "baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform":
          {"offset": [0, 1], "rotation": 1.5707963, "scale": [2, 3]}}}}}])"))
                                .materials[0];
  EXPECT_EQ(material.emissive, Vec3(4, 2, 0));
  EXPECT_EQ(std::tuple(material.alpha_mode, material.alpha_cutoff, material.roughness),
            std::tuple(AlphaMode::Mask, 0.25F, 0.5F));
  const TextureUse& use = material.base_color_texture;
  EXPECT_EQ(use.texture, record("assets/n.png").guid);
  EXPECT_TRUE(use.wrap_u == Wrap::Clamp && use.wrap_v == Wrap::Mirror && use.nearest == 1);
  EXPECT_TRUE(near(use.u_row, {0, 3, 0}));
  EXPECT_TRUE(near(use.v_row, {-2, 0, 1}));
  EXPECT_EQ(material.occlusion_texture.uv_set, 1);
  EXPECT_FALSE(material.emissive_texture.texture);
  EXPECT_TRUE(contains(said, "materials[0].emissiveTexture: it is left out"));
}

TEST_F(CookModel, AnImageIsCookedForEachUseThatIsMadeOfIt) {
  write("assets/b.glb", square_glb(grey_png(5)));
  must_cook();
  EXPECT_EQ(texture("assets/b.glb#image/paint/color").format, TextureFormat::Rgba8Srgb);
  EXPECT_EQ(texture("assets/b.glb#image/paint/normal").format, TextureFormat::Rgba8Linear);
  EXPECT_EQ(record("assets/b.glb").dependencies.size(), 2);
  EXPECT_EQ(texture("assets/n.png").format, TextureFormat::Rgba8Srgb);

  const Material material =
      cook_gltf(square_gltf(R"(, "material": 0)", normal_mapped)).materials[0];
  EXPECT_EQ(material.normal_texture.texture, record("assets/n.png#normal").guid);
  EXPECT_EQ(texture("assets/n.png#normal").format, TextureFormat::Rgba8Linear);
  write("assets/n.png", grey_png(7));
  EXPECT_EQ(must_cook(), Paths{"assets/n.png"});
  write("assets/square.bin", square_buffer() + "more");
  EXPECT_EQ(must_cook(), Paths{"assets/a.gltf"});
}

TEST_F(CookModel, AnImageWhoseFileIsNoAssetIsCookedAsIfEmbedded) {
  for (const char* const name : {"picture", "picture.dat"}) {
    write(text("assets/{}", name), grey_png(128));
    const ModelData model =
        cook_gltf(replaced(square_gltf(R"(, "material": 0)", normal_mapped), "n.png", name));
    EXPECT_EQ(model.materials[0].normal_texture.texture,
              record("assets/a.gltf#image/0/normal").guid);
    write(text("assets/{}", name), grey_png(7));
    EXPECT_EQ(must_cook(), Paths{"assets/a.gltf"});
  }
}

TEST_F(CookModel, MeshesThatNoNodeDrawsAreAWarningAndParts) {
  GltfFile file;
  const int corners = file.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
  cook_model(
      "assets/a.glb",
      file.glb(R"("meshes": [{"name": "Fin", "primitives": [{"attributes": {"POSITION": $}}]}])",
               {corners}));
  EXPECT_TRUE(contains(said, "only as `#mesh/NAME` parts"));
  EXPECT_EQ(model("assets/a.glb#mesh/Fin").indices.size(), 3);
}

TEST_F(CookModel, AWebpImageIsPreferredToItsFallback) {
  const ModelData model = cook_gltf(square_gltf(R"(, "material": 0)", R"(,
    "extensionsRequired": ["EXT_texture_webp"], "materials": [{"emissiveTexture": {"index": 0}}],
    "textures": [{"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
    "images": [{"uri": "n.png"},
      {"uri": "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="}])"));
  EXPECT_EQ(model.materials[0].emissive_texture.texture,
            record("assets/a.gltf#image/1/color").guid);
}

TEST_F(CookModel, InspectingListsTheFilesAndPartsThatCookingUsesAndMakes) {
  cook_gltf(square_gltf(R"(, "material": 0)", normal_mapped));
  const Value facts = must(inspect("assets/a.gltf"));
  EXPECT_EQ(*facts.find("files"), Value(Value::Array{"n.png", "square.bin"}));
  EXPECT_EQ(*facts.find("parts"), Value(Value::Array{"scene", "mesh/Square"}));
  EXPECT_EQ(*facts.find("triangles"), Value(2));
  EXPECT_EQ(bounds_in(facts).max, Vec3(1, 1, 0));
  write("assets/n.png", "not an image");
  EXPECT_TRUE(contains(error_of(inspect("assets/a.gltf")), "images[0].uri"));
  for (const char* const uri :
       {"/square.bin", "file:///square.bin", "https://example.com/square.bin"}) {
    write("assets/a.gltf", replaced(square_gltf(), "square.bin", uri));
    EXPECT_TRUE(contains(error_of(inspect("assets/a.gltf")), "is not a relative path"));
  }
}

TEST_F(CookModel, UrisMayHaveEscapesSpacesAndAnyLetters) {
  write("assets/my é/100%.bin", square_buffer());
  for (const char* uri : {"my é/100%.bin", "my%20%C3%A9/100%25.bin", "./x/../my é\\\\100%.bin"}) {
    EXPECT_EQ(cook_gltf(replaced(square_gltf(), "square.bin", uri)).indices.size(), 6);
  }
}

TEST_F(CookModel, AFaultGivesItsPlaceAndCause) {
  write("outside.bin", square_buffer());
  const std::array<std::string_view, 3> cases[] = {
      {"2.0", "1.0", "1:23: asset.version: this is glTF 1.0"},
      {"{", R"({"extensionsRequired": ["X_new"], )", "the file needs X_new"},
      {"square.bin", "Square.bin",
       R"(2:21: buffers[0].uri: there is no file "assets/Square.bin"; did you mean "assets/squ)"},
      {"square.bin", "../outside.bin", "only files under assets/"},
      {"square.bin", "C:/art/square.bin", "is not a relative path"},
      {"square.bin", "data:;base64,a*", "not base64"},
      {"140", "141", "buffers[0]: it is cut short"},
      {"128,", "141,", "bufferViews[0]: it ends at byte 141"},
      {"32", "8", "accessors[0]: its elements of 12 bytes overlap"},
      {R"("count": 6)", R"("count": 7)", "accessors[3]: it ends at byte 14"},
      {R"("count": 6)", R"("count": -1)", "accessors[3].count: expected a whole number"},
      {R"("count": 6)", R"("count": 5)", "do not make whole triangles"},
      {R"("count": 4)", R"("count": 3)", "NORMAL: it has 4 elements, and POSITION has 3"},
      {R"("bufferView": 1, "componentType": 5123, "count": 6)",
       R"("componentType": 5123, "count": 3000000000)", "over the limit"},
      {R"(5123, "count": 6)", R"(5125, "count": 3)", "the index 65536 is out of range"},
      {"5123", "5122", "indices: its accessor must be of unsigned scalars"},
      {R"("NORMAL": 1)", R"("NORMAL": 2)", "must be of type VEC3"},
      {R"("mesh": 0)", R"("mesh": 1)", "11:20: nodes[0].mesh: the index 1 is out of range"},
      {R"("mesh": 0)", R"("children": [0])", "nodes[0]: it is its own ancestor"},
      {"[0]", "[0, 0]", "nodes[0] is listed twice"},
  };
  for (const auto& [from, to, expected] : cases) {
    EXPECT_TRUE(contains(fault_of("assets/a.gltf", replaced(square_gltf(), from, to)), expected));
  }
  EXPECT_TRUE(contains(fault_of("assets/a.gltf", "version https://git-lfs.x\n"), "git lfs pull"));
}

}  // namespace
}  // namespace helio::testing
