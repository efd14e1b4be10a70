// What the tests of models share: a glTF file to fill in, and ways to read what was cooked.
#pragma once

#include "helio/core/value.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

class GltfFile {
 public:
  /// These give the index of what they add. `extra` is members of it, each after a comma.
  int view(std::string_view bytes, std::string_view extra = {});
  int accessor(std::string_view type, int component, std::size_t count, std::string_view extra);
  int floats(std::string_view type, const std::vector<float>& numbers);
  template <class T>
  int integers(std::string_view type, const std::vector<T>& numbers, bool normalized = false) {
    constexpr int component = sizeof(T) == 4 ? 5125 : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
    return packed(type, component, numbers.size(), std::as_bytes(std::span(numbers)), normalized);
  }

  /// A GLB. `members` are the file's others; each `$` in them is replaced by the next of `indices`.
  [[nodiscard]] std::string glb(std::string members, const std::vector<int>& indices = {}) const;
  [[nodiscard]] std::size_t size() const { return buffer_.size(); }

 private:
  int packed(std::string_view type, int component, std::size_t numbers, ByteSpan bytes,
             bool normalized);

  std::string buffer_;
  std::vector<std::string> views_;
  std::vector<std::string> accessors_;
};

struct ModelProject : ::testing::Test, TestProject {
  ModelProject();

  /// Writes the file, and a sidecar with these members as its settings, and cooks it.
  ModelData cook_model(std::string_view path, std::string_view content,
                       std::string_view settings = {});
  Result<Value> inspect(std::string_view path) const;
  /// The corners that a prefab's models draw, in its space.
  [[nodiscard]] std::vector<Vec3> drawn_by_prefab(std::string_view path) const;
};

Result<Value> inspect_file(const Path& file, const std::string& animation = {}, float time = 0);
Box bounds_in(const Value& facts);

/// The vertex at each of the mesh's indices.
std::vector<Vertex> corners_in(const ModelData& model, const Mesh& mesh);
/// The corners of every part, in the model's space.
std::vector<Vec3> drawn_by(const ModelData& model, const Affine& transform = {});
/// Whether each point of either list is near one of the other.
::testing::AssertionResult same_points(const std::vector<Vec3>& actual,
                                       const std::vector<Vec3>& expected, float tolerance = 1e-4F);

}  // namespace helio::testing
