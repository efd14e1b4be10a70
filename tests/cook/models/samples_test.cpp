// Other people's files, against results that were worked out without helio.
#include "helio/cook/gltf/triangles.hpp"
#include "helio/core/json.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

struct SampleModel {
  explicit SampleModel(const Path& path)
      : file(must(read_file(path))),
        document(gltf::read_document(file, [&](const std::string& relative) {
          return read_file(path.parent_path() / relative);
        })) {}

  Bytes file;
  Result<gltf::Document> document;
};

TEST(CookSamples, EachModelHasItsExpectedCountsOrIsRefusedForWhatItNeeds) {
  HELIO_NEED_SAMPLES(samples);
  const Value all = must(parse_json(as_text(must(read_file(samples / "expected.json"))), {}));
  for (const auto& [path, expected, place] : all.members()) {
    SCOPED_TRACE(path);
    const SampleModel model(samples / path);
    bool readable = !path.contains("Compatibility_04");
    for (const Value& extension : expected.find("extensionsRequired")->elements()) {
      readable &= extension == "KHR_mesh_quantization" || extension == "KHR_texture_transform" ||
                  extension == "KHR_materials_unlit";
    }
    if (!readable) {
      EXPECT_TRUE(contains(error_of(model.document), "the file needs"));
      continue;
    }
    ASSERT_EQ(error_of(model.document), "(no error)");
    std::size_t triangles = 0;
    for (const gltf::MeshSource& mesh : model.document->meshes) {
      for (const gltf::Primitive& primitive : mesh.primitives) {
        triangles += must(gltf::read_triangles(primitive, false)).indices.size() / 3;
      }
    }
    EXPECT_EQ(triangles, expected.find("triangles")->integer());
    EXPECT_EQ(model.document->meshes.size(), expected.find("meshes")->integer());
    EXPECT_EQ(model.document->materials.size(), expected.find("materials")->integer());
  }
}

TEST(CookSamples, TangentsAgreeWithThoseThatBlenderExported) {
  HELIO_NEED_SAMPLES(samples);
  const SampleModel model(
      samples / "gltf/khronos/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");
  gltf::Primitive primitive = model.document.value().meshes[0].primitives[0];
  const cooking::Geometry exported = must(gltf::read_triangles(primitive, true));
  ASSERT_NE(std::exchange(primitive.tangents, nullptr), nullptr);
  const cooking::Geometry made = must(gltf::read_triangles(primitive, true));
  for (std::size_t corner = 0; corner < made.indices.size(); ++corner) {
    const Vec4 ours = made.vertices[made.indices[corner]].tangent;
    const Vec4 theirs = exported.vertices[exported.indices[corner]].tangent;
    ASSERT_TRUE(near(Vec3(ours), Vec3(theirs), 0.02F)) << corner;
    ASSERT_EQ(ours.w, theirs.w) << corner;
  }
}

TEST(CookSamples, FlightHelmetAndTheKitsCook) {
  HELIO_NEED_SAMPLES(samples);
  TestProject project;
  copy_assets(samples / "gltf/flight-helmet", project / "assets/helmet");
  copy_assets(samples / "kits", project / "assets");
  project.must_cook(2);
  const ModelData helmet = project.model("assets/helmet/FlightHelmet.gltf");
  EXPECT_EQ(helmet.indices.size(), 3 * 94722);
  EXPECT_EQ(project.record("assets/helmet/FlightHelmet.gltf").dependencies.size(), 15);
  EXPECT_EQ(project.record("assets/kenney-platformer/models/coin.glb").dependencies,
            std::vector{derive_guid("assets/kenney-platformer/models/Textures/colormap.png")});
  EXPECT_EQ(project.must_cook(), Paths{});
}

}  // namespace
}  // namespace helio::testing
