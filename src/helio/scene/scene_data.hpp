// A cooked scene: a flat list of nodes with its prefabs already expanded, and each component in its
// binary form. It holds for one `Registry::fingerprint`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "helio/core/registry.hpp"
#include "helio/scene/cells.hpp"

namespace helio {

inline constexpr std::string_view scene_format = "helio.scene";
inline constexpr std::int64_t scene_format_version = 1;

/// How cooked data refers to the node at `index` of its own scene.
constexpr Entity cooked_reference(std::size_t index) {
  return {static_cast<std::uint32_t>(index), 1};
}

/// What sets a node apart in loading.
struct NodeRoles {
  bool persistent = false;  ///< It and all below it outlive a change of scene.
  // In a streaming scene:
  bool external = false;    ///< It is only the uid of a node that is made elsewhere.
  bool referenced = false;  ///< A node of another unit, or of none, refers to it or hangs from it.
  bool unit = false;        ///< It is the root of a unit.
  bool lasting = false;     ///< The same, where play may keep the handles of the unit's nodes.

  bool operator==(const NodeRoles&) const = default;
};

struct SceneNode {
  std::string uid;  ///< Its path of uids through prefabs.
  std::string name;
  std::vector<std::string> tags;
  Guid source;    ///< The scene file that it is written in.
  Entity parent;  ///< A `cooked_reference` to an earlier node, or null.
  /// Entities in these are cooked references too. A missing `Transform` is the default one.
  std::vector<Instance> components;
  bool active = true;
  NodeRoles roles;
};

/// `nodes` must be depth first, with siblings in order; but external ones may stand ahead of the
/// rest. The order of components does not matter. `cells` are in order of place.
Bytes encode_scene(std::span<const SceneNode> nodes, std::optional<CellSettings> streaming = {},
                   std::span<const CellInfo> cells = {});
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
    NodeRoles roles;
    std::size_t layout = 0;
  };

  /// Finds a node without reading those before it. Each that has a role, or is below a persistent
  /// one, has a mark.
  struct Mark {
    std::uint64_t id = 0;     ///< `hash_text` of its uid.
    std::uint32_t node = 0;   ///< Its index.
    std::uint32_t flags = 0;  ///< For `roles`.
    // How far its subtree reaches, in nodes and in bytes of `body`, if it is a unit or the
    // outermost that is persistent. Otherwise `end_byte` is zero.
    std::uint32_t end_node = 0;
    std::uint32_t end_byte = 0;

    [[nodiscard]] NodeRoles roles() const;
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
  std::span<const Mark> marks;  ///< In the order of their nodes.
  std::optional<CellSettings> streaming;
  std::span<const CellInfo> cells;
  ByteSpan body;  ///< The nodes, one after another.
};

/// Calls `visit(tag)` for each in a list of tags that is kept as one text.
void each_tag(std::string_view tags, auto&& visit) {
  for (ByteReader in(as_bytes(tags)); in.ok() && in.remaining() > 0;) {
    visit(in.read_text());
  }
}

}  // namespace helio
