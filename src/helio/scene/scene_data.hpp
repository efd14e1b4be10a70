// A cooked scene: a flat list of nodes with its prefabs already expanded, and each component in its
// binary form. It holds for one `Registry::fingerprint`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "helio/core/registry.hpp"

namespace helio {

inline constexpr std::string_view scene_format = "helio.scene";
inline constexpr std::int64_t scene_format_version = 1;

/// How cooked data refers to the node at `index` of its own scene.
constexpr Entity cooked_reference(std::size_t index) {
  return {static_cast<std::uint32_t>(index), 1};
}

struct SceneNode {
  std::string uid;  ///< Its path of uids through prefabs.
  std::string name;
  std::vector<std::string> tags;
  Guid source;    ///< The scene file that it is written in.
  Entity parent;  ///< A `cooked_reference` to an earlier node, or null.
  /// Entities in these are cooked references too. A missing `Transform` is the default one.
  std::vector<Instance> components;
  bool active = true;
};

/// `nodes` must be depth first, with siblings in order. The order of components does not matter.
Bytes encode_scene(std::span<const SceneNode> nodes);
Result<std::vector<SceneNode>> decode_scene(ByteSpan cooked, const Registry& registry);

/// A cooked scene that is read in place, a node at a time. The bytes must outlive it.
struct CookedScene {
  /// The components that some of the nodes have, in the order in which each node's are written.
  struct Layout {
    std::vector<const Type*> components;
    std::size_t nodes = 0;
  };

  /// What comes before a node's components.
  struct Head {
    std::string_view uid;
    std::string_view name;
    std::string_view tags;  ///< For `each_tag`.
    Guid source;
    Entity parent;  ///< A `cooked_reference`.
    bool active = true;
    std::size_t layout = 0;
  };

  static Result<CookedScene> open(ByteSpan cooked, const Registry& registry);

  /// Of the node at `index`. Once `in` is rejected it has no parent and the first layout.
  [[nodiscard]] Head read_head(ByteReader& in, std::size_t index) const;
  /// References in it stay cooked ones; those that lead nowhere become null, and reject `in`.
  void read_component(ByteReader& in, const Type& type, void* component) const;

  std::size_t nodes = 0;
  std::size_t roots = 0;
  /// The highest number among uids such as `#12/spark`, which a dump has for spawned nodes.
  std::int64_t highest_spawn = 0;
  std::vector<Layout> layouts;
  std::vector<Guid> sources;
  ByteSpan body;  ///< The nodes, one after another.
};

/// Calls `visit(tag)` for each in a list of tags that is kept as one text.
void each_tag(std::string_view tags, auto&& visit) {
  for (ByteReader in(as_bytes(tags)); in.ok() && in.remaining() > 0;) {
    visit(in.read_text());
  }
}

}  // namespace helio
