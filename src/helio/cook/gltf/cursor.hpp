// Reads a glTF file's JSON. Like `ByteReader`, it keeps the first fault and goes on giving harmless
// values, so the caller reads a whole object and then checks once.
//
//   const auto mesh = node["mesh"].index(meshes.size());   // nodes[3].mesh: 9 is out of range…
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "helio/cook/models/source_model.hpp"
#include "helio/core/value.hpp"

namespace helio::gltf {

using cooking::Origin;

/// A value, or the absence of one. A reading function gives its `fallback` for an absent value.
class Cursor {
 public:
  Cursor(const Value& root, std::optional<Error>& fault)
      : origin_{{}, root.place}, value_(&root), fault_(&fault) {}

  Cursor operator[](std::string_view key) const;
  /// As `[]`, but its absence is a fault.
  [[nodiscard]] Cursor required(std::string_view key) const;
  [[nodiscard]] std::vector<Cursor> elements() const;
  [[nodiscard]] std::vector<std::pair<std::string_view, Cursor>> members() const;
  /// Null if it is absent.
  [[nodiscard]] const Value* value() const { return value_; }
  [[nodiscard]] bool present() const { return value_ != nullptr; }

  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string_view string(std::string_view fallback = {}) const;
  [[nodiscard]] float number(float fallback) const;
  /// Overwrites `numbers`, if present.
  void read(std::span<float> numbers) const;
  /// From 0 to 2^32 - 1, so that the product of two cannot overflow.
  [[nodiscard]] std::size_t whole(std::size_t fallback = 0) const;
  /// A number below `count`.
  [[nodiscard]] std::optional<std::size_t> index(std::size_t count) const;
  /// Which of `choices` it is.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;

  void refuse(std::string_view message) const;
  /// Whether nothing in the whole document has been at fault.
  [[nodiscard]] bool ok() const { return !fault_->has_value(); }
  [[nodiscard]] Status status() const { return ok() ? Status() : Failure(**fault_); }
  [[nodiscard]] const Origin& origin() const { return origin_; }

 private:
  [[nodiscard]] Cursor below(const Value* value, std::string_view step) const;
  /// Returns `fits`; a value that is present and does not is a fault.
  bool expect(bool fits, std::string_view wanted) const;

  Origin origin_;
  const Value* value_;
  std::optional<Error>* fault_;
};

}  // namespace helio::gltf
