// Typed views of a glTF file's buffers. Every range is checked when one is made, so reading cannot
// fail.
#pragma once

#include "helio/cook/gltf/cursor.hpp"
#include "helio/core/math.hpp"

namespace helio::gltf {

struct BufferView {
  ByteSpan bytes;
  std::size_t stride = 0;  ///< Zero where the elements have no gaps.
};

enum class ComponentType : std::uint16_t {
  Int8 = 5120,
  Uint8 = 5121,
  Int16 = 5122,
  Uint16 = 5123,
  Uint32 = 5125,
  Float = 5126,
};

/// Calls `visit` with a zero of the C++ type.
auto with_type(ComponentType type, auto visit) {
  switch (type) {
    case ComponentType::Int8:
      return visit(std::int8_t{});
    case ComponentType::Uint8:
      return visit(std::uint8_t{});
    case ComponentType::Int16:
      return visit(std::int16_t{});
    case ComponentType::Uint16:
      return visit(std::uint16_t{});
    case ComponentType::Uint32:
      return visit(std::uint32_t{});
    case ComponentType::Float:
      return visit(float{});
  }
  std::unreachable();
}

class Accessor {
 public:
  /// The result may be used only if `json.ok()` afterwards.
  Accessor(const Cursor& json, std::span<const BufferView> views);

  /// One of this type, whose elements are all of `packed`.
  [[nodiscard]] Accessor over(ByteSpan packed) const;
  /// One of 32-bit indices.
  static Accessor of_indices(ByteSpan packed);

  [[nodiscard]] ComponentType type() const { return type_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  /// 1 for a scalar, 2 to 4 for a vector, 16 for a 4×4 matrix, and 0 for a smaller one.
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] bool holds_indices() const;

  /// Element `index` of a vector accessor, with the parts that it lacks from `rest`.
  [[nodiscard]] Vec4 vector(std::size_t index, Vec4 rest = Vec4(0)) const;
  /// Element `index` of one of 4×4 matrices of floats.
  [[nodiscard]] Mat4 matrix(std::size_t index) const;
  /// Element `index` of one that `holds_indices`.
  [[nodiscard]] std::uint32_t whole(std::size_t index) const;

 private:
  Accessor(ComponentType type, bool normalized, int width, ByteSpan packed);

  void read_sparse(const Cursor& json, std::span<const BufferView> views);
  /// Null for an element that is all zeros.
  [[nodiscard]] const std::byte* element(std::size_t index) const;

  ComponentType type_;
  bool normalized_;
  std::size_t count_;
  int width_ = 0;
  std::size_t element_size_ = 0;
  BufferView dense_;
  std::vector<std::uint32_t> sparse_indices_;  ///< Increasing.
  ByteSpan sparse_values_;
};

}  // namespace helio::gltf
