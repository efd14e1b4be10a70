#include <algorithm>

#include "helio/core/serialize.hpp"
#include "helio/scene/detail/merge.hpp"
#include "helio/scene/detail/patch.hpp"
#include "helio/scene/detail/scene_slot.hpp"
#include "helio/scene/detail/world_plan.hpp"
#include "helio/scene/saved_world.hpp"

namespace helio {
namespace detail {

/// Carries out a plan.
class WorldReader {
 public:
  WorldReader(Scene& scene, WorldPlan& plan)
      : scene_(scene),
        scenes_(scene.scenes()),
        world_(scene.world()),
        plan_(plan),
        handles_(plan.nodes.size()) {}
  WorldReader(const WorldReader&) = delete;
  WorldReader& operator=(const WorldReader&) = delete;
  ~WorldReader() { scene_.restoring_ = false; }

  Status read() {
    scene_.restoring_ = true;
    clear();
    reserve_handles();
    for (const PlannedCopy& copy : plan_.copies) {
      open(copy);
    }
    std::vector<Entity> old_nodes;
    std::vector<Entity> new_nodes;
    for (const std::size_t place : plan_.order) {
      make(plan_.nodes[place], handles_[place]);
      (plan_.nodes[place].saved != nullptr ? old_nodes : new_nodes).push_back(handles_[place]);
    }
    each_streamer(&WorldReader::share_out);
    scenes_.note_ground();
    HELIO_TRY(scene_.announce({old_nodes, {}, Value(), Appearance::Woken, true}));
    HELIO_TRY(restore_parts());
    scene_.restoring_ = false;

    HELIO_TRY(scene_.announce({new_nodes, {}, Value(), Appearance::Whole, true}));
    for (const auto& hook : scene_.restored_hooks_) {
      hook(old_nodes);
    }
    each_streamer(&WorldReader::settle);
    ++scenes_.ground_version_;
    scenes_.note_ground();
    scene_.free_nodes();
    scene_.settle();
    return {};
  }

 private:
  /// What a `PlannedCopy` has come to.
  struct Opened {
    const PlannedCopy* plan;
    std::int32_t load = 0;
    Streamer* streamer = nullptr;
    std::vector<Entity> targets;  ///< For each node of the content.
  };

  void clear() {
    for (const Entity node : scene_.find_all([](Entity, const Node&) { return true; })) {
      scene_.destroy(node);
    }
    scene_.free_nodes();
    for (const auto& slot : std::exchange(scenes_.slots_, {})) {
      slot->abandon();
    }
    scenes_.kept_.clear();
    scene_.next_serial_ = plan_.saved.next_serial;
  }

  void reserve_handles() {
    for (const std::size_t place : plan_.order) {
      handles_[place] = world_.reserve();
      if (const SavedNode* const saved = plan_.nodes[place].saved) {
        by_old_handle_[saved->handle] = handles_[place];
      }
    }
  }

  Entity stale_handle() {
    const Entity handle = world_.reserve();
    world_.release(handle);
    return handle;
  }

  Entity now(Entity old) {
    if (old && !by_old_handle_.contains(old)) {
      by_old_handle_[old] = stale_handle();
    }
    return old ? by_old_handle_[old] : Entity();
  }

  SceneSlot& open_slot(const PlannedCopy& copy) {
    SceneSlot& slot = scenes_.new_slot(copy.saved->asset, "arriving scene", 0);
    slot.use = copy.saved->kind == CopyKind::Added ? SceneSlot::Use::Add : SceneSlot::Use::Change;
    scenes_.loads_->hurry(slot.load);
    scenes_.loads_->wait(slot.load);
    slot.stage = SceneSlot::Stage::Ready;
    slot.hold_assets(scenes_.keeps_sources_);
    if (copy.content->streaming) {
      slot.start_streaming();
      slot.streamer->set_grid(*copy.content->streaming, copy.content->cells);
      slot.streamer->set_taken(copy.taken);
    }
    return slot;
  }

  void open(const PlannedCopy& copy) {
    Opened& opened = opened_.emplace_back(&copy);
    if (copy.saved->kind <= CopyKind::Added) {
      SceneSlot& slot = open_slot(copy);
      opened.load = slot.number;
      opened.streamer = slot.streamer ? &*slot.streamer : nullptr;
    } else if (copy.saved->kind == CopyKind::Leftover) {
      opened.load = ++scenes_.last_number_;
    }
    std::map<std::uint64_t, Entity> referenced;
    for (std::size_t index = 0; index < copy.nodes.size(); ++index) {
      const SceneNode& node = copy.content->nodes[index];
      Entity handle =
          copy.nodes[index] != PlannedNode::none ? handles_[copy.nodes[index]] : Entity();
      if (!handle &&
          (opened.streamer == nullptr || opened.streamer->has_made(copy.content->units[index]))) {
        gone_ = gone_ ? gone_ : stale_handle();
        handle = gone_;
      }
      if (opened.streamer != nullptr && node.roles.referenced) {
        const std::uint64_t id = hash_text(node.uid);
        handle = referenced[id] = opened.streamer->handle_of(id, handle);
      }
      opened.targets.push_back(handle);
    }
    for (const auto& [id, old] : copy.saved->handles) {
      if (const auto found = referenced.find(id); found != referenced.end() && old) {
        by_old_handle_[old] = found->second;
      }
    }
  }

  /// The content's, with what play changed in them.
  std::vector<Instance> components_of(PlannedNode& node, const SceneNode* content) {
    std::vector<Instance> components;
    for (const Instance& cooked :
         content != nullptr ? std::span(content->components) : std::span<Instance>()) {
      components.push_back(in_world(cooked, opened_[node.copy].targets));
    }
    for (auto& [type, was, edited] : node.changes) {
      for (std::optional<Instance>* const version : {&was, &edited}) {
        if (*version) {
          visit_entities(*type, (*version)->data(), [this](Entity& old) { old = now(old); });
        }
      }
      const auto there = std::ranges::find(
          components, type, [](const Instance& component) { return &component.type(); });
      if (there != components.end() && was && edited) {
        merge_edit(*type, {was->data(), edited->data()}, there->data(), false);
        continue;
      }
      if (there != components.end()) {
        components.erase(there);
      }
      // One that the content has lost stays lost, whatever play did to it.
      if (edited && (!was || type == &type_of<Transform>())) {
        components.push_back(*std::move(edited));
      }
    }
    return components;
  }

  void make(PlannedNode& node, Entity handle) {
    const Opened& copy = opened_[node.copy];
    const SceneNode blank{.source = copy.plan->saved->asset};
    const bool has_content = node.in_content != PlannedNode::none;
    const SceneNode& content = has_content ? copy.plan->content->nodes[node.in_content] : blank;
    const SavedNode unchanged;
    const SavedNode& saved = node.saved != nullptr ? *node.saved : unchanged;
    const Entity parent = node.parent != PlannedNode::none ? handles_[node.parent] : Entity();
    const bool spawned = copy.plan->saved->kind == CopyKind::Spawn;
    const std::int64_t serial = node.saved != nullptr ? saved.serial : scene_.next_serial_++;
    NameTable& names = scene_.names_;
    const Node identity{
        .serial = serial,
        .source = saved.own ? saved.source : content.source,
        .pool = node.saved == nullptr && spawned ? world_.get<Node>(parent)->pool : now(saved.pool),
        .path = names.intern(saved.own ? saved.uid : content.uid),
        .name = names.intern(saved.name.value_or(content.name)),
        .tags = names.intern(saved.tags.value_or(packed_tags(content))),
        .place_in_spawn =
            static_cast<std::int32_t>(spawned ? serial - copy.plan->saved->spawn : -1),
        .load = copy.load,
        .switched_on = saved.active.value_or(content.active),
        .persistent = saved.persistent.value_or(content.roles.persistent)};

    const std::vector<Instance> components = components_of(node, has_content ? &content : nullptr);
    std::vector types = {&type_of<Node>(), &type_of<Family>(), &type_of<Transform>()};
    for (const Instance& component : components) {
      types.push_back(&component.type());
    }
    world_.create(handle, types, [&](Entity made) {
      *world_.edit<Node>(made) = identity;
      for (const Instance& component : components) {
        component.type().assign(world_.edit(made, component.type()), component.data());
      }
    });
    scene_.attach(handle, parent);
    scene_.interpolation().appear(handle);
  }

  void each_streamer(void (WorldReader::*visit)(Opened&)) {
    for (Opened& copy : opened_) {
      if (copy.streamer != nullptr) {
        (this->*visit)(copy);
      }
    }
  }

  /// Gives each unit to the cell that it stands in.
  void share_out(Opened& copy) {
    std::map<Entity, SavedUnit> units;
    for (const SavedUnit& unit : copy.plan->saved->units) {
      units[now(unit.root)] = unit;
    }
    const Content& content = *copy.plan->content;
    for (std::size_t index = 0; index < content.nodes.size(); ++index) {
      const SceneNode& node = content.nodes[index];
      const std::size_t place = copy.plan->nodes[index];
      if (!node.roles.unit || place == PlannedNode::none || !handles_[place]) {
        continue;
      }
      const Entity root = handles_[place];
      const auto unit = units.find(root);
      const SavedNode* const saved = plan_.nodes[place].saved;
      if (unit == units.end() && saved != nullptr && saved->moved) {
        continue;  // It has been picked up.
      }
      copy.streamer->adopt({root, node, content.homes[index],
                            node.parent ? copy.targets[node.parent.index] : Entity()},
                           unit != units.end() ? &unit->second : nullptr);
    }
  }

  void settle(Opened& copy) {
    scene_.restoring_ = true;  // Their scripts have heard it once.
    copy.streamer->put_back_to_sleep();
    scene_.restoring_ = false;
    std::ignore = copy.streamer->settle(true, false);
  }

  Status restore_parts() {
    const EntityMap map = [this](Entity old) { return now(old); };
    scene_.simulation().random().state = static_cast<std::uint64_t>(plan_.saved.random);
    for (Instance& resource : plan_.resources) {
      visit_entities(resource.type(), resource.data(), [&](Entity& old) { old = now(old); });
      resource.type().assign(world_.resource(resource.type()), resource.data());
    }
    for (const PlannedCopy& copy : plan_.copies) {
      const SavedCopy& saved = *copy.saved;
      const auto ask = saved.kind == CopyKind::Changing ? &Scenes::change
                       : saved.kind == CopyKind::Adding ? &Scenes::add
                                                        : &Scenes::preload;
      for (const Entity owner : saved.owners) {
        std::ignore = (scenes_.*ask)(saved.asset, {now(owner)});  // The scene may be gone.
      }
    }
    for (const SavedPart& part : scene_.saved_parts_) {
      const auto found = std::ranges::find(plan_.saved.parts, part.name, &SavedBytes::name);
      if (found != plan_.saved.parts.end()) {
        ByteReader in(as_bytes(found->bytes));
        HELIO_TRY(part.restore(in, map));
      }
    }
    return {};
  }

  Scene& scene_;
  Scenes& scenes_;
  World& world_;
  WorldPlan& plan_;
  std::vector<Entity> handles_;  ///< By planned node. Null for one that is not made.
  std::map<Entity, Entity> by_old_handle_;
  Entity gone_;  ///< What the content's references to destroyed nodes become.
  std::vector<Opened> opened_;
};

}  // namespace detail

Status check_saved_world(Scene& scene, ByteSpan saved) {
  return detail::WorldPlan(scene).make(saved);
}

Status restore_world(Scene& scene, ByteSpan saved) {
  Simulation& simulation = scene.simulation();
  detail::WorldPlan plan(scene);
  HELIO_TRY(plan.make(saved));
  const Bytes before = HELIO_TRY(simulation.save());
  if (Status read = detail::WorldReader(scene, plan).read(); !read) {
    HELIO_TRY(simulation.restore(before));
    return read;
  }
  for (const std::string& lost : std::set(std::from_range, plan.losses)) {
    simulation.log().warn(text("the save has {}, which the game no longer does", lost));
  }
  return {};
}

}  // namespace helio
