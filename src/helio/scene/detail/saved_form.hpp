// What a saved world holds. It is written by `write_durable`, so these names are a released format.
//
// Entities in it are the handles of the run that saved, and a restore maps them to its own.
#pragma once

#include <map>

#include "helio/scene/detail/streamer.hpp"

namespace helio::detail {

/// A component that is not as the content had it. Both versions are durable bytes.
struct SavedComponent {
  std::string type;
  std::string was;  ///< The content's. Empty if that had none.
  std::string now;  ///< Empty if play removed it.
};

/// The optionals are there only where play changed them.
struct SavedNode {
  Entity handle;
  std::int64_t serial = 0;
  std::string uid;
  bool own = false;  ///< No content was found for it, so all of it is here.
  Guid source;
  Entity pool;
  bool moved = false;  ///< To `parent`.
  Entity parent;
  std::optional<std::string> name;
  std::optional<std::string> tags;  ///< As `Node` has them.
  std::optional<bool> active;
  std::optional<bool> persistent;
  std::vector<SavedComponent> components;
};

/// The root of one of a streaming scene's units.
struct SavedUnit {
  Entity root;
  Vec2 offset{0};
  bool asleep = false;
  bool untouched = false;
};

/// What others know a node by that its cell has not made.
struct SavedHandle {
  std::int64_t id = 0;  ///< `hash_text` of its uid.
  Entity handle;
};

enum class CopyKind : std::uint8_t {
  Current,
  Added,
  Spawn,
  Leftover,  ///< The persistent nodes of a scene that is gone.
  // These have no nodes yet.
  Changing,
  Adding,
  Preloading,
};

/// The nodes that one load or spawn made.
struct SavedCopy {
  CopyKind kind = CopyKind::Current;
  Guid asset;
  std::string path;        ///< For messages.
  std::int64_t spawn = 0;  ///< The serial of a spawn's root.
  std::vector<SavedNode> nodes;
  std::vector<std::string> gone;  ///< The uids of those that play destroyed.
  std::vector<SavedUnit> units;
  std::vector<SavedHandle> handles;
  std::vector<Entity> owners;  ///< Of a request.
};

struct SavedBytes {
  std::string name;
  std::string bytes;
};

struct SavedWorld {
  std::vector<SavedCopy> copies;
  std::vector<Entity> moved;  ///< The nodes that are, in the order of the tree.
  std::int64_t next_serial = 0;
  std::int64_t random = 0;
  std::vector<SavedBytes> resources;
  std::vector<SavedBytes> parts;
};

void describe(Description<SavedComponent>& type);
void describe(Description<SavedNode>& type);
void describe(Description<SavedUnit>& type);
void describe(Description<SavedHandle>& type);
void describe(Description<CopyKind>& type);
void describe(Description<SavedCopy>& type);
void describe(Description<SavedBytes>& type);
void describe(Description<SavedWorld>& type);

/// A scene as the content has it now. Every node of it has a `Transform`.
struct Content : WholeScene {
  std::unordered_map<std::string_view, std::size_t> by_uid;
  std::vector<std::uint64_t> units;  ///< For each node, as `unit_ids` gives.
};

/// Reads each scene once.
class Contents {
 public:
  explicit Contents(Scene& scene) : scene_(scene) {}

  /// An empty one, unless the asset is a scene. It lasts as long as this.
  Result<const Content*> of(Guid asset);
  [[nodiscard]] bool is_scene(Guid asset) const;

 private:
  Scene& scene_;
  std::map<Guid, Content> read_;
};

}  // namespace helio::detail
