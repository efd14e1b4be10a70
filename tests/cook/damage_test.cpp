// Whatever a file holds, it either fails with its name or cooks to data that the runtime accepts.
#include "helio/audio/sound_data.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

std::string damage(std::string file, Random& random) {
  // Changes that leave JSON well formed reach further than flipped bits do.
  constexpr std::array values = {"0",    "1",    "2",  "3",  "-1",    "255",  "65536",
                                 "1e38", "null", "[]", "{}", "\"a\"", "true", "4294967295"};
  const std::size_t at = random.below(file.size());
  const std::size_t digit = file.find_first_of("0123456789", at);
  const std::uint64_t kind = random.below(8);
  if (kind == 0) {
    file.resize(at);
  } else if (kind == 1) {
    file.erase(at, random.below(20));
  } else if (kind < 4 || digit == std::string::npos) {
    file[at] = static_cast<char>(file[at] ^ 1 << random.below(8));
  } else if (file.starts_with('{')) {
    file.replace(digit, file.find_first_not_of("0123456789", digit) - digit,
                 values[random.below(values.size())]);
  } else {
    file[digit] = static_cast<char>('0' + random.below(10));
  }
  return file;
}

std::string decoding_error(const TestProject& project, const AssetRecord& asset) {
  const ByteSpan bytes = project.cooked(asset.path);
  return asset.type == asset_type::model     ? error_of(decode_model(bytes))
         : asset.type == asset_type::texture ? error_of(decode_texture(bytes))
         : asset.type == asset_type::sound   ? error_of(decode_sound(bytes))
         : asset.type == asset_type::scene   ? error_of(decode_scene(bytes, project.registry))
                                             : "(no error)";
}

void cook_damaged_copies(std::string_view extension, const std::string& file) {
  constexpr std::size_t copies = 200;
  TestProject project;
  project.write("assets/square.bin", square_buffer());
  project.write("assets/part.glb", square_glb(grey_png(1)));
  project.write(text("assets/whole{}", extension), file);
  project.must_cook();
  Random random{hash_text(extension)};
  for (std::size_t copy = 0; copy < copies; ++copy) {
    project.write(text("assets/{}{}", copy, extension), damage(file, random));
  }
  const CookReport report = project.cook(2);
  EXPECT_GT(report.failed, 0);
  EXPECT_EQ(report.failed + report.cooked_paths.size(), copies);
  for (std::size_t copy = 0; copy < copies; ++copy) {
    const std::string path = text("assets/{}{}", copy, extension);
    EXPECT_TRUE(project.store->catalog().find(path) != nullptr || project.said.contains(path));
  }
  for (const AssetRecord* asset : project.store->catalog().all()) {
    EXPECT_EQ(decoding_error(project, *asset), "(no error)") << asset->path;
  }
}

TEST(CookDamage, ModelsFailOrStaySound) {
  cook_damaged_copies(".gltf", square_gltf());
  cook_damaged_copies(".glb", square_glb(grey_png(1)));
}

TEST(CookDamage, ImagesAndSoundsFailOrStaySound) {
  cook_damaged_copies(".png", grey_png(1));
  cook_damaged_copies(".wav", wav_file(2, {1, 2, 3, 4, 5, 6}));
}

TEST(CookDamage, CompressedImagesAndSoundsFailOrStaySound) {
  HELIO_NEED_SAMPLES(samples);
  const auto sample = [&](const char* path) {
    return std::string(as_text(must(read_file(samples / path))));
  };
  cook_damaged_copies(".jpg", sample("gltf/flight-helmet/screenshot/screenshot.jpg"));
  cook_damaged_copies(".flac", sample("audio/sglib/bloop2.flac"));
}

TEST(CookDamage, ScenesAndScriptsFailOrStaySound) {
  cook_damaged_copies(".scene", scene_file(R"(
    {"uid": "1", "order": 2, "tags": ["3"], "components": {"Light": {"color": [1, 0, 1]},
      "Scripts": [{"name": "s", "props": {"a": {"node": "2/node0"}, "b": 1}}]}},
    {"uid": "2", "parent": "1", "prefab": "assets/part.glb",
     "overrides": {"node0": {"Model.glow": 1, "Transform": {"scale": [1, 2, 3]}}}})"));
  cook_damaged_copies(".lua", R"(local Hop = { props = { part = asset("assets/part.glb") } }
    function Hop:on_update(dt) self.height = 0x1p3 * dt .. [[2]] end return Hop)");
}

}  // namespace
}  // namespace helio::testing
