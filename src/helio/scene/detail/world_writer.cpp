#include <algorithm>
#include <ranges>

#include "helio/core/durable.hpp"
#include "helio/scene/detail/merge.hpp"
#include "helio/scene/detail/patch.hpp"
#include "helio/scene/detail/saved_form.hpp"
#include "helio/scene/detail/scene_slot.hpp"
#include "helio/scene/saved_world.hpp"

namespace helio {
namespace detail {
namespace {

/// It reads the bytes back, since a value that is out of range would spoil the whole save.
Result<std::string> durable_bytes(const Instance& value) {
  ByteWriter out;
  write_durable(value.type(), value.data(), out);
  ByteReader in(out.bytes());
  HELIO_TRY(read_durable(value.type(), Instance(value.type()).data(), in));
  return std::string(as_text(out.bytes()));
}

template <class T>
std::optional<T> if_changed(const SceneNode* content, const auto& was, const T& now) {
  return content == nullptr || was(*content) != now ? std::optional(now) : std::nullopt;
}

}  // namespace

class WorldWriter {
 public:
  explicit WorldWriter(Scene& scene) : scene_(scene), contents_(scene) {}

  Result<Bytes> write() {
    collect_nodes();
    for (const auto& slot : scene_.scenes().slots_) {
      HELIO_TRY(add_slot(*slot));
    }
    for (const auto& [load, nodes] : by_load_) {
      // A node that came by no prefab is written in the scene's own file.
      const auto own = std::ranges::find_if(
          nodes, [](const NodeCopy* node) { return !node->uid.contains('/'); });
      const Guid asset = own != nodes.end() ? (*own)->identity.source : Guid();
      HELIO_TRY(add_copy({CopyKind::Leftover, asset}, nodes));
    }
    for (const auto& [spawn, nodes] : by_spawn_) {
      const auto root = std::ranges::find(
          nodes, spawn, [](const NodeCopy* node) { return node->identity.serial; });
      const Guid asset = root != nodes.end() ? (*root)->identity.source : Guid();
      HELIO_TRY(add_copy({.kind = CopyKind::Spawn, .asset = asset, .spawn = spawn}, nodes));
    }
    list_moved();
    HELIO_TRY(add_the_rest());
    ByteWriter out;
    write_durable(saved_, out);
    return out.take();
  }

 private:
  using Nodes = std::vector<const NodeCopy*>;

  /// Where a node is in `saved_`, and in its content.
  struct Listed {
    std::size_t copy;
    std::size_t index;
    std::size_t place;
    bool is_unit;
  };

  void collect_nodes() {
    for (const Entity root : scene_.find_all(
             [&](Entity node, const Node&) { return !scene_.hierarchy().parent(node); })) {
      Sleeper::copy_out(scene_, root, nodes_);
    }
    for (const auto& slot : scene_.scenes().slots_) {
      if (slot->streamer) {
        slot->streamer->copy_sleepers(nodes_);
      }
    }
    drop_what_is_going();
    for (const NodeCopy& node : nodes_) {
      const Node& identity = node.identity;
      (identity.place_in_spawn >= 0 ? by_spawn_[identity.serial - identity.place_in_spawn]
                                    : by_load_[identity.load])
          .push_back(&node);
    }
  }

  /// Those that are destroyed, and those that the next tick would take away with their scene.
  void drop_what_is_going() {
    std::set<std::int32_t> removed;
    for (const auto& slot : scene_.scenes().slots_) {
      if (slot->dropped) {
        removed.insert(slot->number);
      }
    }
    std::set<Entity> spared;
    std::set<Entity> going;
    for (NodeCopy& node : nodes_) {
      const Node& identity = node.identity;
      const bool falls = going.contains(node.parent);
      if (!identity.destroyed && (identity.persistent || spared.contains(node.parent))) {
        spared.insert(node.handle);
        node.parent = falls ? Entity() : node.parent;
      } else if (identity.destroyed || falls || removed.contains(identity.load)) {
        going.insert(node.handle);
      }
    }
    std::erase_if(nodes_, [&](const NodeCopy& node) { return going.contains(node.handle); });
  }

  /// A restore puts the content's children first, in its order. So from the first child that is
  /// not where that would put it, all count as moved.
  void list_moved() {
    std::map<Entity, std::size_t> next_place;  // By parent. The most there is, once one has moved.
    for (const NodeCopy& node : nodes_) {
      const auto found = listed_.find(node.handle);
      if (found == listed_.end()) {
        continue;
      }
      const auto [copy, index, place, is_unit] = found->second;
      SavedNode& saved = saved_.copies[copy].nodes[index];
      if (node.parent && (saved.moved || !is_unit)) {  // Units come in the order of their cells.
        std::size_t& next = next_place[node.parent];
        saved.moved |= place < next;
        next = saved.moved ? SIZE_MAX : place;
      }
      if (saved.moved) {
        saved.parent = node.parent;
        saved_.moved.push_back(node.handle);
      }
    }
  }

  Status add_slot(const SceneSlot& slot) {
    using Use = SceneSlot::Use;
    const bool is_whole = slot.stage >= SceneSlot::Stage::Introducing;
    if (slot.replaces_world() && !is_whole) {
      return fail("the scene is changing, and the new one has not arrived yet");
    }
    if (slot.dropped) {
      return {};  // Its persistent nodes are left over.
    }
    const Nodes nodes = std::exchange(by_load_[slot.number], {});
    by_load_.erase(slot.number);
    if (!is_whole) {
      const CopyKind kind = slot.use == Use::Preload ? CopyKind::Preloading
                            : slot.use == Use::Add   ? CopyKind::Adding
                                                     : CopyKind::Changing;
      saved_.copies.push_back({.kind = kind, .asset = slot.asset, .owners = slot.owners});
      return {};
    }
    return add_copy({slot.use == Use::Add ? CopyKind::Added : CopyKind::Current, slot.asset}, nodes,
                    slot.streamer ? &*slot.streamer : nullptr);
  }

  Status add_copy(SavedCopy copy, const Nodes& nodes, const Streamer* streamer = nullptr) {
    const Content& content = *HELIO_TRY(contents_.of(copy.asset));
    copy.path = scene_.assets().path_of(copy.asset);
    std::vector<Entity> handles(content.nodes.size());
    Entity holder;
    for (const NodeCopy* const node : nodes) {
      if (const auto found = content.by_uid.find(node->uid); found != content.by_uid.end()) {
        handles[found->second] = node->handle;
      } else if (copy.kind == CopyKind::Spawn && node->identity.serial == copy.spawn) {
        holder = node->handle;
      }
    }
    std::vector<Entity> targets = handles;
    for (std::size_t index = 0; index < handles.size(); ++index) {
      const SceneNode& node = content.nodes[index];
      const bool was_made = copy.kind == CopyKind::Leftover
                                ? node.parent && handles[node.parent.index]
                                : streamer == nullptr || streamer->has_made(content.units[index]);
      if (!handles[index] && was_made) {
        copy.gone.push_back(node.uid);
      } else if (!handles[index] && streamer != nullptr && node.roles.referenced) {
        const std::uint64_t id = hash_text(node.uid);
        targets[index] = streamer->known_handle(id);
        copy.handles.emplace_back(static_cast<std::int64_t>(id), targets[index]);
      }
    }
    for (const NodeCopy* const node : nodes) {
      const auto found = content.by_uid.find(node->uid);
      const SceneNode* const was =
          found != content.by_uid.end() ? &content.nodes[found->second] : nullptr;
      SavedNode& saved = copy.nodes.emplace_back(identity_of(*node, was));
      const Entity usual = was == nullptr ? Entity()
                           : was->parent  ? handles[was->parent.index]
                                          : holder;
      saved.moved = was == nullptr || node->parent != usual || (was->parent && !usual);
      listed_[node->handle] = {saved_.copies.size(), copy.nodes.size() - 1,
                               was != nullptr ? found->second : 0,
                               was != nullptr && was->roles.unit};
      if (const Status added = add_components(saved, *node, was, targets); !added) {
        return fail("node \"{}\" cannot be saved: {}", node->uid, added.error().message);
      }
    }
    copy.units = streamer != nullptr ? streamer->saved_units() : std::vector<SavedUnit>();
    saved_.copies.push_back(std::move(copy));
    return {};
  }

  static SavedNode identity_of(const NodeCopy& node, const SceneNode* was) {
    const Node& identity = node.identity;
    return {
        .handle = node.handle,
        .serial = identity.serial,
        .uid = node.uid,
        .own = was == nullptr,
        .source = identity.source,
        .pool = identity.pool,
        .name = if_changed(was, std::mem_fn(&SceneNode::name), node.name),
        .tags = if_changed(was, packed_tags, node.tags),
        .active = if_changed(was, std::mem_fn(&SceneNode::active), identity.switched_on),
        .persistent = if_changed(
            was, [](const SceneNode& old) { return old.roles.persistent; }, identity.persistent)};
  }

  static Status add_components(SavedNode& saved, const NodeCopy& node, const SceneNode* was,
                               std::span<const Entity> targets) {
    const auto in_content = was != nullptr ? std::span(was->components) : std::span<Instance>();
    for (const Instance& component : node.components) {
      const Type& type = component.type();
      const Instance* const cooked = find_component(in_content, type);
      const std::optional<Instance> before =
          cooked != nullptr ? std::optional(in_world(*cooked, targets)) : std::nullopt;
      if (!before || !same_value(type, before->data(), component.data())) {
        const std::string old = before ? HELIO_TRY(durable_bytes(*before)) : "";
        saved.components.emplace_back(std::string(type.name), old,
                                      HELIO_TRY(durable_bytes(component)));
      }
    }
    for (const Instance& component : in_content) {
      if (find_component(node.components, component.type()) == nullptr) {
        saved.components.emplace_back(std::string(component.type().name));
      }
    }
    return {};
  }

  Status add_the_rest() {
    saved_.next_serial = scene_.next_serial_;
    saved_.random = static_cast<std::int64_t>(scene_.simulation().random().state);
    for (const Instance& resource : scene_.world().resources()) {
      if (!std::ranges::contains(scene_.unsaved_resources_, &resource.type())) {
        saved_.resources.emplace_back(std::string(resource.type().name),
                                      HELIO_TRY(durable_bytes(resource)));
      }
    }
    for (const SavedPart& part : scene_.saved_parts_) {
      ByteWriter out;
      HELIO_TRY(part.save(out));
      saved_.parts.emplace_back(std::string(part.name), std::string(as_text(out.bytes())));
    }
    return {};
  }

  Scene& scene_;
  Contents contents_;
  std::vector<NodeCopy> nodes_;  ///< In the order of the tree.
  std::map<std::int32_t, Nodes> by_load_;
  std::map<std::int64_t, Nodes> by_spawn_;
  std::map<Entity, Listed> listed_;
  SavedWorld saved_;
};

}  // namespace detail

Result<Bytes> save_world(Scene& scene) {
  return detail::WorldWriter(scene).write();
}

}  // namespace helio
