// The module that makes entities into nodes: a tree with poses, names and tags, filled from scenes.
// Every feature needs it, and features take their turns by the systems that it names below.
#pragma once

#include <functional>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "helio/asset/asset_store.hpp"
#include "helio/scene/debug_lines.hpp"
#include "helio/scene/hierarchy.hpp"
#include "helio/scene/interpolation.hpp"
#include "helio/scene/leftovers.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/scene/scenes.hpp"
#include "helio/scene/visuals.hpp"
#include "helio/sim/simulation.hpp"

namespace helio {
namespace detail {
class Introduction;
class Making;
class Sleeper;
class Streamer;
class WorldReader;
class WorldWriter;
}  // namespace detail

/// Systems of the scene module for others to order themselves against, in the order they run.
namespace scene_system {
/// PreUpdate, first: scenes and cells come and go.
inline constexpr std::string_view load = "scene.load";
/// PreUpdate: order all else in that phase after it.
inline constexpr std::string_view begin_tick = "scene.begin_tick";
/// PostUpdate, first: agents have been steered before this, and animation goes after it.
inline constexpr std::string_view steered = "scene.steered";
/// PostUpdate: animation has driven nodes and their fields before this, and physics goes after it.
inline constexpr std::string_view driven = "scene.driven";
/// PostUpdate: physics has moved things, and emitted its events, before this.
inline constexpr std::string_view stepped = "scene.stepped";
/// PostUpdate: what follows a joint is in place too, before this.
inline constexpr std::string_view moved = "scene.moved";
/// PostUpdate: scripts have handled the events and had their late update before this.
inline constexpr std::string_view reacted = "scene.reacted";
/// PostUpdate: frees the nodes that were destroyed. Things that follow a node go after it.
inline constexpr std::string_view free_nodes = "scene.free_nodes";
/// PostUpdate, last: settles the world matrices. Nothing may move a node after it.
inline constexpr std::string_view end_tick = "scene.end_tick";
/// Render: sets `Scene::view`. What adjusts the view goes between this and `view_ready`.
inline constexpr std::string_view choose_view = "scene.choose_view";
/// Render: what draws goes after this.
inline constexpr std::string_view view_ready = "scene.view_ready";
/// EndFrame: releases the assets that are not held, and starts the next frame's loads.
inline constexpr std::string_view end_frame = "scene.end_frame";
}  // namespace scene_system

/// What the frame is seen from. Presentation only.
struct View {
  Entity node;  ///< Null if no camera is enabled; the rest then looks at the origin from +Z.
  Camera camera;
  Vec3 position{0, 2, 6};
  Quat rotation = quat_xyzw(0, 0, 0, 1);
};

/// What scripts have asked of the window, until the renderer takes it. Presentation only.
struct DisplayWishes {
  std::optional<bool> fullscreen;
  std::optional<bool> vsync;
};

/// Particles that a script has asked an emitter for in this frame. Presentation only.
struct Burst {
  Entity node;
  std::int32_t count = 0;
};

struct SkeletonData;

/// How a node's `Model` is posed in this frame. Presentation only.
struct DrawnPose {
  Entity node;
  const SkeletonData* skeleton = nullptr;
  std::span<const Affine> nodes;          ///< Each of the skeleton's, in the model's space.
  std::span<const float> weights;         ///< As the skeleton's.
  std::span<const std::uint32_t> hidden;  ///< The nodes whose meshes are not drawn.
};

/// Gives them in order of node. They last until the next call or tick.
using PoseSource = std::function<std::span<const DrawnPose>()>;

struct SpawnOptions {
  std::optional<Vec3> position;
  std::optional<Quat> rotation;
  Entity parent;
  Value props;
};

void describe(Description<SpawnOptions>& type);

enum class Appearance : std::uint8_t {
  Whole,   ///< They are all of a load or spawn.
  InPart,  ///< More of their load follow; and then the `on_started` hooks hear of them all.
  Woken,   ///< Their cell has come back, and they are as they were when they went to sleep.
};

/// Nodes of one load or spawn, which is all in place with its components.
struct NewNodes {
  std::span<const Entity> nodes;  ///< Depth first.
  Entity root;                    ///< What `spawn` returns; null for a load.
  const Value& props;             ///< From `SpawnOptions`, for the root's scripts. May be null.
  Appearance how = Appearance::Whole;
  bool tolerant = false;  ///< See `Scene::tolerate`.
};

/// The assets whose content a reload changed.
struct Reloaded {
  std::vector<const AssetRecord*> assets;

  [[nodiscard]] bool has(Guid asset) const;
  [[nodiscard]] bool has_type(std::string_view type) const;
};

/// A component that a reload added to a node, changed or removed.
struct Patched {
  Entity node;
  const Type& type;
  const void* before;  ///< What the node had; null if it had none.
};

/// Gives the handle that a node of a save has now. For one that is gone, it gives a stale one.
using EntityMap = std::function<Entity(Entity)>;

/// What a module adds to a player's save of the whole world. Unlike a `StatePart`, it must be read
/// by every later version of the engine and of the game: see durable.hpp.
struct SavedPart {
  std::string_view name;
  std::function<Status(ByteWriter&)> save;
  /// The saved nodes are there by then. It is not called for a save that lacks the part.
  std::function<Status(ByteReader&, const EntityMap&)> restore;
};

class Scene final : public Module {
 public:
  static constexpr std::string_view module_name = "scene";

  /// In memory that the scene reuses, so it must not outlive the scene.
  using Nodes = std::pmr::vector<Entity>;
  using NodesHook = std::function<void(std::span<const Entity>)>;

  /// A cooked scene, with what each of its layouts comes to in the world.
  struct Template {
    explicit Template(CookedScene scene);

    CookedScene cooked;
    std::vector<std::vector<const Type*>> components;
  };

  explicit Scene(AssetStore& assets) : assets_(assets) {}

  [[nodiscard]] std::string_view name() const override { return module_name; }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;
  void stop() override;

  /// Adds a scene's nodes to the world, between ticks.
  Status load(Guid scene) { return scenes_.load(scene); }
  /// Adds a copy of a prefab, and returns its root; if it has several, a new node that holds them.
  /// It allocates nothing where there is room, which copies that were destroyed leave behind.
  Result<Entity> spawn(Guid prefab, const SpawnOptions& options, Entity pool = {});
  /// Makes `catalog` that of the assets, at the start of a tick. Of each scene that changed, what
  /// differs from its last version is applied to its copies in the world. What goes wrong is a
  /// fault in the log. O(assets + nodes).
  void reload(Catalog catalog);
  /// So that this many more copies can be spawned without the world having to grow.
  Status make_room(Guid prefab, std::size_t copies);
  /// Adds one node, with only a `Transform`. The `on_created` hooks are not called for it.
  Entity create_node(std::string_view uid, Entity parent = {}, const Pose& pose = {});
  /// The node and all below it stop being `valid` at once, and are freed at the end of the tick.
  void destroy(Entity node);
  [[nodiscard]] bool valid(Entity node) const {
    const Node* const identity = world().get<Node>(node);
    return identity != nullptr && !identity->destroyed;
  }
  /// As `Hierarchy::set_parent`; below a node that is not active, it is not active either.
  Status set_parent(Entity node, Entity parent);

  /// Sets the node's own switch. A structural change, in O(subtree).
  void set_active(Entity node, bool on);
  /// Whether it is valid, and it and all above it are switched on. O(1).
  [[nodiscard]] bool active(Entity node) const {
    return valid(node) && !world().has<Inactive>(node);
  }

  // These take a node that is alive.
  /// Its path of uids through prefabs. A spawned node's starts with `#` and its spawn's number.
  [[nodiscard]] std::string uid_of(Entity node) const;
  [[nodiscard]] std::string_view name_of(Entity node) const;
  void rename(Entity node, std::string_view name);
  [[nodiscard]] std::vector<std::string> tags_of(Entity node) const;
  [[nodiscard]] bool has_tag(Entity node, std::string_view tag) const;

  /// Moves a node in the world without it being drawn on the way.
  void teleport(Entity node, Vec3 position);

  /// The valid nodes that `accept` takes, in the order they were made. O(nodes).
  Nodes find_all(const std::function<bool(Entity, const Node&)>& accept);
  /// The valid nodes directly below it, in order.
  Nodes children_of(Entity node);
  /// The valid node with this name that was made first, or null. O(nodes).
  Entity find(std::string_view name);
  /// The valid node at a path of names below `node`, such as `Arm/Muzzle`, or null.
  Entity find_below(Entity node, std::string_view path);
  /// Of the active nodes with a `T` that `rank` gives a number, the one with the highest; of
  /// equals, the one made first. Null if there is none.
  template <class T>
  Entity find_best(auto rank) {
    Entity best;
    std::pair<std::int64_t, std::int64_t> best_key;
    world().each<const T, const Node, Without<Inactive>>(
        [&](Entity node, const T& component, const Node& identity) {
          const std::optional<std::int64_t> number = rank(component);
          if (number && !identity.destroyed &&
              (!best || std::pair(*number, -identity.serial) > best_key)) {
            best = node;
            best_key = {*number, -identity.serial};
          }
        });
    return best;
  }
  /// The enabled main camera with the highest priority, or null.
  Entity active_camera();
  // Presentation only.
  /// Of a node that has a `Camera`, in this frame.
  [[nodiscard]] View view_from(Entity camera);
  /// The game's time, between the last two ticks.
  [[nodiscard]] double drawn_seconds() const;

  /// An error that names the node and the scene file that it is written in.
  [[nodiscard]] Error fault_in(Entity node, std::string_view message) const;

  /// `hook` may spawn and destroy. An error is that of the load or spawn.
  void on_created(std::function<Status(const NewNodes&)> hook) {
    created_hooks_.push_back(std::move(hook));
  }
  /// For such a hook, with what became of one node. A load during play goes on after a fault, which
  /// this then logs; otherwise it gives the status back.
  Status tolerate(const NewNodes& created, Status status) const;
  void on_started(NodesHook hook) { started_hooks_.push_back(std::move(hook)); }
  /// `hook` gets nodes that are no longer valid but still have their components, parents first,
  /// just before they are freed. It may spawn and destroy.
  void on_freeing(NodesHook hook) { freeing_hooks_.push_back(std::move(hook)); }

  /// `hook` gets nodes that have just become active or ceased to be, parents first. It may spawn,
  /// destroy and switch nodes, so a later hook must ask each node how it stands.
  void on_switched(NodesHook hook) { switched_hooks_.push_back(std::move(hook)); }

  // A subtree whose cell goes may be put to sleep. It is then not freed: its handles are reserved,
  // and it comes back as `Appearance::Woken`. Each of these gets its nodes, parents first.
  /// They are about to sleep. `hook` may spawn and destroy.
  void on_leaving(NodesHook hook) { leaving_hooks_.push_back(std::move(hook)); }
  /// Their components are about to be put away. `hook` may only edit those.
  void on_sleeping(NodesHook hook) { sleeping_hooks_.push_back(std::move(hook)); }
  /// They are asleep, and will never wake.
  void on_forgotten(NodesHook hook) { forgotten_hooks_.push_back(std::move(hook)); }

  /// `hook` gets a node that `teleport` has just moved.
  void on_teleported(std::function<void(Entity)> hook) {
    teleported_hooks_.push_back(std::move(hook));
  }

  /// `hook` runs when the store has the new versions, and before any node is changed.
  void on_reloaded(std::function<void(const Reloaded&)> hook) {
    reloaded_hooks_.push_back(std::move(hook));
  }
  /// `hook` runs once the nodes that the reload adds are there. It may spawn and destroy.
  void on_patched(std::function<Status(const Patched&)> hook) {
    patched_hooks_.push_back(std::move(hook));
  }

  // For saves of the whole world, which saved_world.hpp has.
  void add_to_saves(SavedPart part) { saved_parts_.push_back(std::move(part)); }
  /// For a resource that belongs to the player or their devices, not to the game.
  void leave_out_of_saves(const Type& resource) { unsaved_resources_.push_back(&resource); }
  /// `hook` gets the nodes that a save has brought back. It may spawn and destroy.
  void on_restored(NodesHook hook) { restored_hooks_.push_back(std::move(hook)); }
  /// Whether nodes are going and coming only to put a save in place, so that no script must hear.
  [[nodiscard]] bool restoring() const { return restoring_; }

  [[nodiscard]] AssetStore& assets() const { return assets_; }
  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] World& world() const { return simulation_->world(); }
  [[nodiscard]] Hierarchy& hierarchy() { return *hierarchy_; }
  [[nodiscard]] Interpolation& interpolation() { return *interpolation_; }
  [[nodiscard]] Scenes& scenes() { return scenes_; }
  [[nodiscard]] View& view() { return view_; }
  [[nodiscard]] DebugLines& debug_lines() { return debug_lines_; }
  [[nodiscard]] std::vector<Burst>& bursts() { return bursts_; }
  [[nodiscard]] DisplayWishes& display_wishes() { return display_wishes_; }
  /// Empty if nothing animates.
  [[nodiscard]] PoseSource& pose_source() { return pose_source_; }

 private:
  class Patch;
  // What brings nodes in and takes them out.
  friend class Scenes;
  friend class detail::Introduction;
  friend class detail::Making;
  friend class detail::SceneSlot;
  friend class detail::Sleeper;
  friend class detail::Streamer;
  friend class detail::WorldReader;
  friend class detail::WorldWriter;

  void add_state();
  void add_systems();
  /// It lasts to the end of the frame.
  Result<const Template*> template_of(Guid guid, std::string_view type);
  Result<const Template*> prefab(Guid guid);
  void make_room(const Template& source, std::size_t copies);
  /// Fills `nodes`, with roots below `parent`. `common` is what they share of their identity.
  Status instantiate(const Template& source, Entity parent, Node common, std::span<Entity> nodes);
  /// Reads a node's components into a new entity, which has the `reserved` handle if one is given.
  /// `remap` turns cooked references into handles.
  void make_node(const Template& source, const CookedScene::Head& head, ByteReader& in,
                 const Node& common, const std::function<void(Entity&)>& remap, Entity reserved);
  Entity add_node(const Node& identity, Entity parent, const Pose& pose);
  /// Enters a new node in the tree.
  void attach(Entity node, Entity parent);
  Status announce(const NewNodes& created);
  void spread_activity(Entity root);
  void free_nodes();
  void settle();
  void choose_view();

  AssetStore& assets_;
  Simulation* simulation_ = nullptr;
  std::optional<Hierarchy> hierarchy_;
  std::optional<Interpolation> interpolation_;
  BlockPool scratch_;
  NameTable names_;
  std::int64_t next_serial_ = 0;
  std::vector<Entity> destroyed_;
  Leftovers leftovers_;
  std::vector<std::function<Status(const NewNodes&)>> created_hooks_;
  std::vector<NodesHook> started_hooks_;
  std::vector<NodesHook> freeing_hooks_;
  std::vector<NodesHook> leaving_hooks_;
  std::vector<NodesHook> sleeping_hooks_;
  std::vector<NodesHook> forgotten_hooks_;
  std::vector<NodesHook> switched_hooks_;
  std::vector<std::function<void(Entity)>> teleported_hooks_;
  std::vector<std::function<void(const Reloaded&)>> reloaded_hooks_;
  std::vector<std::function<Status(const Patched&)>> patched_hooks_;
  std::vector<SavedPart> saved_parts_;
  std::vector<const Type*> unsaved_resources_;
  std::vector<NodesHook> restored_hooks_;
  bool restoring_ = false;
  Scenes scenes_{*this};
  View view_;
  DebugLines debug_lines_;
  std::vector<Burst> bursts_;
  DisplayWishes display_wishes_;
  PoseSource pose_source_;
};

}  // namespace helio
