// Other people's files, against results that were worked out without helio.
#include "helio/cook/models/optimize.hpp"
#include "helio/cook/models/read_model.hpp"
#include "helio/core/json.hpp"
#include "tests/cook/models/model_files.hpp"

namespace helio::testing {
namespace {

using ModelSamples = ModelProject;

cooking::SourceModel read_sample(const Path& path) {
  cooking::Allowance allowance;
  return must(cooking::read_model(
      must(read_file(path)),
      [&](const std::string& relative) { return read_file(path.parent_path() / relative); },
      allowance));
}

TEST_F(ModelSamples, EachGltfIsAsExpectedButTwoThatAreRefusedForWhatTheyNeed) {
  HELIO_NEED_SAMPLES(samples);
  const Value all = must(parse_json(as_text(must(read_file(samples / "expected.json"))), {}));
  for (const auto& [path, expected, place] : all.members()) {
    SCOPED_TRACE(path);
    const Result<Value> facts = inspect_file(samples / path);
    if (path.contains("Compatibility_04") || path.contains("Compatibility_05")) {
      EXPECT_TRUE(
          contains(error_of(facts), path.contains("04") ? "needs glTF 2.1" : "needs FAKE_"));
      continue;
    }
    EXPECT_EQ(error_of(facts), "(no error)");
    for (const Value::Member& member :
         facts ? expected.members() : std::span<const Value::Member>()) {
      EXPECT_EQ(write_json(*facts->find(member.key)), write_json(member.value)) << member.key;
    }
  }
}

TEST_F(ModelSamples, ACompressedModelHasTheBoundsOfItsPlainTwin) {
  HELIO_NEED_SAMPLES(samples);
  int compared = 0;
  for (const std::string& file : must(list_files(samples / "gltf/khronos"))) {
    const Path path = samples / "gltf/khronos" / file;
    if (file.ends_with(".gltf") && (file.contains("-Draco/") || file.contains("-Quantized/"))) {
      const Path folder = path.parent_path().parent_path();
      const Path binary = (folder / "glTF-Binary" / path.filename()).replace_extension(".glb");
      const Box plain = bounds_in(
          must(inspect_file(stamp_of(binary) ? binary : folder / "glTF" / path.filename())));
      const Box compressed = bounds_in(must(inspect_file(path)));
      EXPECT_TRUE(near(compressed.min, plain.min, 0.002F * glm::length(plain.size()))) << file;
      EXPECT_TRUE(near(compressed.max, plain.max, 0.002F * glm::length(plain.size()))) << file;
      ++compared;
    }
  }
  EXPECT_GE(compared, 4);
}

TEST_F(ModelSamples, TangentsAgreeWithThoseThatBlenderExported) {
  HELIO_NEED_SAMPLES(samples);
  cooking::SourceModel model = read_sample(
      samples / "gltf/khronos/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");
  const cooking::Geometry exported = model.meshes[0].primitives[0].geometry;
  ASSERT_TRUE(exported.has_tangents);
  cooking::Geometry made = exported;
  made.has_tangents = false;
  model.materials[0].material.alpha_mode = AlphaMode::Blend;  // Keeps the triangles in order.
  cooking::prepare_geometry(made, model.materials[0]);
  for (std::size_t corner = 0; corner < made.indices.size(); ++corner) {
    const Vec4 ours = made.vertices[made.indices[corner]].tangent;
    const Vec4 theirs = exported.vertices[exported.indices[corner]].tangent;
    ASSERT_TRUE(near(Vec3(ours), Vec3(theirs), 0.02F)) << corner;
    ASSERT_EQ(ours.w, theirs.w) << corner;
  }
}

TEST_F(ModelSamples, TheKitsAndEveryFbxAndObjCook) {
  HELIO_NEED_SAMPLES(samples);
  copy_assets(samples / "kits", *this / "assets");
  copy_assets(samples / "other-models", *this / "assets/other");
  must_cook(2);
  EXPECT_EQ(record("assets/kenney-platformer/models/coin.glb").dependencies,
            std::vector{derive_guid("assets/kenney-platformer/models/Textures/colormap.png")});
  for (const char* const format : {"fbx", "obj"}) {
    EXPECT_EQ(record(text("assets/other/kaykit-dungeon/stairs.{}", format)).dependencies,
              std::vector{derive_guid("assets/other/kaykit-dungeon/dungeon_texture.png")});
  }
  EXPECT_EQ(must_cook(), Paths{});
}

}  // namespace
}  // namespace helio::testing
