#include "tests/cook/support/test_project.hpp"

#include "helio/platform/png.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/visuals.hpp"
#include "helio/script/scripts.hpp"

namespace helio::testing {

TestProject::TestProject() {
  write("helio.json", R"({"format": "helio.project", "version": 1, "name": "demo"})");
  registry.component<Transform>();
  registry.component<Light>();
  registry.component<Model>();
  registry.component<Shape>();
  registry.component<Scripts>();
}

CookReport TestProject::cook(unsigned threads) {
  KeptLog kept;
  JobPool jobs(threads);
  CookReport report = must(cook_project(path(), registry, jobs, kept.log, options));
  EXPECT_EQ(report.failed > 0, kept.log.faults() > 0);
  said = kept.lines;
  store = std::make_unique<AssetStore>();
  must(store->mount(cooked_folder(path())));
  return report;
}

Paths TestProject::must_cook(unsigned threads) {
  CookReport report = cook(threads);
  if (report.failed > 0) {
    throw std::runtime_error(said);
  }
  return std::move(report.cooked_paths);
}

std::string TestProject::fault_of(std::string_view path, std::string_view content) {
  write(path, content);
  EXPECT_EQ(cook().failed, 1) << content;
  std::string first = said;
  EXPECT_EQ(cook().failed, 1);
  EXPECT_EQ(said, first);
  return first;
}

void TestProject::write_scene(std::string_view path, std::string_view nodes) const {
  write(path, scene_file(nodes));
}

void TestProject::move(std::string_view from, std::string_view to) const {
  must(make_folder((*this / to).parent_path()));
  std::filesystem::rename(*this / from, *this / to);
}

void TestProject::move_with_sidecar(std::string_view from, std::string_view to) const {
  move(from, to);
  move(text("{}.meta", from), text("{}.meta", to));
}

const AssetRecord& TestProject::record(std::string_view path) const {
  const AssetRecord* const found = store->catalog().find(path);
  if (found == nullptr) {
    throw std::runtime_error(text("{} is not in the catalog\n{}", path, said));
  }
  return *found;
}

ByteSpan TestProject::cooked(std::string_view path) const {
  return must(store->load(record(path).guid, {}));
}

std::vector<SceneNode> TestProject::scene(std::string_view path) const {
  return must(decode_scene(cooked(path), registry));
}

ModelData TestProject::model(std::string_view path) const {
  return must(decode_model(cooked(path)));
}

TextureData TestProject::texture(std::string_view path) const {
  return must(decode_texture(cooked(path)));
}

std::string TestProject::catalog() const {
  return read(".helio/cooked/catalog");
}

void copy_assets(const Path& from, const Path& to) {
  for (const std::string& name : must(list_files(from))) {
    must(write_file(to / name, must(read_file(from / name)), Durability::Cache));
  }
}

std::string scene_file(std::string_view nodes) {
  return text("{{\"format\": \"helio.scene\", \"version\": 1, \"nodes\": [\n{}]}}", nodes);
}

std::string png_file(const Image& image) {
  const Folder folder;
  must(save_png(folder / "image.png", image));
  return folder.read("image.png");
}

std::string grey_png(std::uint8_t level) {
  return png_file({{2, 2}, std::vector<std::uint8_t>(16, level)});
}

std::string wav_file(std::uint16_t channels, const std::vector<std::int16_t>& samples) {
  const auto size = static_cast<std::uint32_t>(samples.size() * 2);
  const auto frame_size = static_cast<std::uint16_t>(channels * 2);
  return "RIFF" + bytes_of({36 + size}) + "WAVEfmt " + bytes_of({16U}) +
         bytes_of<std::uint16_t>({1, channels}) + bytes_of({8000U, 8000U * frame_size}) +
         bytes_of<std::uint16_t>({frame_size, 16}) + "data" + bytes_of({size}) +
         std::string(as_text(std::as_bytes(std::span(samples))));
}

std::string glb_file(std::string json, std::string binary) {
  json.append(-json.size() % 4, ' ');
  binary.append(-binary.size() % 4, '\0');
  const auto word = [](std::size_t number) {
    return bytes_of({static_cast<std::uint32_t>(number)});
  };
  return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" +
         json + word(binary.size()) + std::string("BIN\0", 4) + binary;
}

std::string replaced(std::string whole, std::string_view from, std::string_view to) {
  return whole.replace(whole.find(from), from.size(), to);
}

const void* component_of(const SceneNode& node, const Type& type) {
  for (const Instance& component : node.components) {
    if (&component.type() == &type) {
      return component.data();
    }
  }
  throw std::runtime_error(text("{} has no {}", node.uid, type.name));
}

}  // namespace helio::testing
