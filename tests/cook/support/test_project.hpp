// A project in a temporary folder, and the source files that the cook's tests put in it.
#pragma once

#include "helio/asset/asset_store.hpp"
#include "helio/cook/cook.hpp"
#include "helio/core/image.hpp"
#include "helio/scene/model_data.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/scene/texture_data.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {

using Paths = std::vector<std::string>;

struct TestProject : Folder {
  /// With the scene module's components, and `Scripts`.
  TestProject();

  /// Cooks, keeps the log in `said`, and mounts the result.
  CookReport cook(unsigned threads = 1);
  /// The same, but any fault ends the test. Returns what was cooked.
  Paths must_cook(unsigned threads = 1);
  /// What is said of this file alone, which must fail with a cold and with a warm cache.
  std::string fault_of(std::string_view path, std::string_view content);

  /// `nodes` is what goes between the brackets of "nodes", which starts on line 2.
  void write_scene(std::string_view path, std::string_view nodes) const;
  void move(std::string_view from, std::string_view to) const;
  void move_with_sidecar(std::string_view from, std::string_view to) const;

  [[nodiscard]] const AssetRecord& record(std::string_view path) const;
  [[nodiscard]] ByteSpan cooked(std::string_view path) const;
  [[nodiscard]] std::vector<SceneNode> scene(std::string_view path) const;
  [[nodiscard]] ModelData model(std::string_view path) const;
  [[nodiscard]] TextureData texture(std::string_view path) const;
  /// The catalog's bytes, which hold the hash of every asset.
  [[nodiscard]] std::string catalog() const;

  Registry registry;
  CookOptions options;
  std::string said;
  std::unique_ptr<AssetStore> store;
};

/// Copies a folder, with all below it.
void copy_assets(const Path& from, const Path& to);

std::string scene_file(std::string_view nodes);
std::string png_file(const Image& image);
/// 2×2, of one grey.
std::string grey_png(std::uint8_t level);
/// 16-bit, at 8000 Hz.
std::string wav_file(std::uint16_t channels, const std::vector<std::int16_t>& samples);
/// `json` must describe the binary chunk as its first buffer.
std::string glb_file(std::string json, std::string binary);

template <class T>
std::string bytes_of(std::initializer_list<T> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

/// `whole` with its first `from` changed, which must be there.
std::string replaced(std::string whole, std::string_view from, std::string_view to);

const void* component_of(const SceneNode& node, const Type& type);

/// Its absence ends the test.
template <class T>
const T& component_of(const SceneNode& node) {
  return *static_cast<const T*>(component_of(node, type_of<T>()));
}

}  // namespace helio::testing
