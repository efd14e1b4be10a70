// The names of a project's collision layers, which `assets/layers.json` lists. Each is a bit.
//
//   ["ground", "hero", "debris"]
//
// The file is read when a name other than `default` is first asked for, so a project that uses no
// layers needs none.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/value.hpp"

namespace helio {

inline constexpr std::string_view collision_layers_path = "assets/layers.json";

using LayerMask = std::uint32_t;
inline constexpr LayerMask default_layer = 1;
inline constexpr LayerMask all_layers = ~LayerMask();

/// What a collider or a character is, and what it meets.
struct Layering {
  LayerMask layer = default_layer;
  LayerMask mask = all_layers;

  [[nodiscard]] bool meets(Layering other) const {
    return (layer & other.mask) != 0 && (other.layer & mask) != 0;
  }
  bool operator==(const Layering&) const = default;
};

class CollisionLayers {
 public:
  /// Gives the file's data, or null if there is no such file.
  using Source = std::function<Result<Value>()>;

  explicit CollisionLayers(Source source) : source_(std::move(source)) {}

  // An error suggests a spelling. These allocate nothing once the file is read.
  Result<LayerMask> layer(std::string_view name);
  /// The layers named, or else all, less those named after a `!`.
  Result<LayerMask> mask(std::span<const std::string> names);
  /// An error names the field.
  Result<Layering> layering(std::string_view layer_name, std::span<const std::string> mask_names);

  /// The file has changed.
  void forget() { names_.reset(); }

 private:
  Source source_;
  std::optional<std::vector<std::string>> names_;  ///< By bit.
};

}  // namespace helio
