#include "helio/scene/detail/world_plan.hpp"

#include <algorithm>
#include <ranges>

#include "helio/core/durable.hpp"

namespace helio::detail {
namespace {

/// None for no bytes.
Result<std::optional<Instance>> read_saved(const Type& type, std::string_view bytes) {
  if (bytes.empty()) {
    return std::nullopt;
  }
  Instance value(type);
  ByteReader in(as_bytes(bytes));
  HELIO_TRY(read_durable(type, value.data(), in));
  return value;
}

}  // namespace

Status WorldPlan::make(ByteSpan bytes) {
  ByteReader in(bytes);
  saved = HELIO_TRY(read_durable<SavedWorld>(in));
  for (const SavedCopy& copy : saved.copies) {
    if (contents_.is_scene(copy.asset) ||
        (copy.kind >= CopyKind::Spawn && std::ranges::all_of(copy.nodes, &SavedNode::own))) {
      HELIO_TRY(add_copy(copy));
    } else if (copy.kind == CopyKind::Current) {
      return fail("it is of the scene {}, which the game no longer has", copy.path);
    } else {
      losses.push_back(copy.path);
    }
  }
  find_order();
  for (const auto& [name, value] : saved.resources) {
    const auto all = scene_.simulation().registry().resources();
    const auto known =
        std::ranges::find(all, name, [](const ResourceType& each) { return each.type->name; });
    if (known == all.end() || value.empty()) {
      losses.push_back("the resource " + name);
    } else {
      resources.push_back(*HELIO_TRY(read_saved(*known->type, value)));
    }
  }
  return {};
}

Status WorldPlan::add_copy(const SavedCopy& copy) {
  constexpr std::size_t none = PlannedNode::none;
  const bool has_nodes = copy.kind <= CopyKind::Leftover;
  const Content& content = *HELIO_TRY(contents_.of(has_nodes ? copy.asset : Guid()));
  PlannedCopy& planned =
      copies.emplace_back(&copy, &content, std::vector(content.nodes.size(), none));
  std::map<std::string_view, const SavedNode*> by_uid;  // Null for one that is gone.
  for (const std::string& uid : copy.gone) {
    by_uid[uid] = nullptr;
  }
  std::size_t root = none;
  for (const SavedNode& node : copy.nodes) {
    const bool is_root = copy.kind == CopyKind::Spawn && node.serial == copy.spawn;
    if (content.by_uid.contains(node.uid)) {
      by_uid[node.uid] = &node;
    } else if (node.own || is_root) {  // Scripts hold a spawn's root, so it stays as a holder.
      root = is_root ? nodes.size() : root;
      HELIO_TRY(add_node(&node, none));
    }
  }
  for (std::size_t index = 0; index < content.nodes.size(); ++index) {
    if (by_uid.contains(content.nodes[index].uid)) {
      planned.taken.insert(content.units[index]);
    }
  }
  const std::size_t first = nodes.size();
  for (std::size_t index = 0; index < content.nodes.size(); ++index) {
    const SceneNode& node = content.nodes[index];
    const auto found = by_uid.find(node.uid);
    const bool is_wanted =
        found != by_uid.end()
            ? found->second != nullptr
            : (content.units[index] == 0 || planned.taken.contains(content.units[index])) &&
                  (node.parent || copy.kind != CopyKind::Leftover);
    if (is_wanted) {
      const SavedNode* const was = found != by_uid.end() ? found->second : nullptr;
      const bool is_root =
          was != nullptr && copy.kind == CopyKind::Spawn && was->serial == copy.spawn;
      root = is_root ? nodes.size() : root;
      planned.nodes[index] = nodes.size();
      HELIO_TRY(add_node(was, index));
    }
  }
  // One that is its own parent is below no root, and so is never made.
  for (std::size_t place = first; place < nodes.size(); ++place) {
    const Entity above = content.nodes[nodes[place].in_content].parent;
    const std::size_t parent = above ? planned.nodes[above.index] : root;
    const bool is_top = place == root || (!above && copy.kind != CopyKind::Spawn);
    nodes[place].parent = is_top ? none : (parent != none ? parent : place);
  }
  return {};
}

Status WorldPlan::add_node(const SavedNode* node, std::size_t in_content) {
  PlannedNode& planned = nodes.emplace_back(copies.size() - 1, node, in_content);
  if (node == nullptr) {
    return {};
  }
  if (!by_handle_.emplace(node->handle, nodes.size() - 1).second) {
    return fail("it has the node \"{}\" twice", node->uid);
  }
  const std::span<const Type* const> types = scene_.simulation().registry().all_components();
  for (const SavedComponent& component : node->components) {
    const auto type = std::ranges::find(types, component.type, &Type::name);
    if (type == types.end() || is_structure(**type)) {
      losses.push_back("the component " + component.type);
      continue;
    }
    const auto read = [&](std::string_view bytes) {
      return read_saved(**type, bytes).transform_error([&](const Error& error) {
        return error.within(text("node \"{}\"", node->uid));
      });
    };
    std::optional<Instance> was = HELIO_TRY(read(component.was));
    std::optional<Instance> now = HELIO_TRY(read(component.now));
    planned.changes.emplace_back(*type, std::move(was), std::move(now));
  }
  return {};
}

// Children keep the content's order, and those that play moved there follow.
void WorldPlan::find_order() {
  std::map<std::size_t, std::vector<std::size_t>> children;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    if (nodes[place].saved == nullptr || !nodes[place].saved->moved) {
      children[nodes[place].parent].push_back(place);
    }
  }
  std::set<Entity> placed;
  for (const Entity handle : saved.moved) {
    const auto found = by_handle_.find(handle);
    if (found == by_handle_.end() || !nodes[found->second].saved->moved ||
        !placed.insert(handle).second) {
      continue;
    }
    PlannedNode& node = nodes[found->second];
    if (const auto parent = by_handle_.find(node.saved->parent);
        !node.saved->parent || parent != by_handle_.end()) {
      node.parent = node.saved->parent ? parent->second : PlannedNode::none;
      children[node.parent].push_back(found->second);
    }
  }
  std::vector waiting(std::from_range, std::views::reverse(children[PlannedNode::none]));
  while (!waiting.empty()) {
    order.push_back(waiting.back());
    waiting.pop_back();
    waiting.append_range(std::views::reverse(children[order.back()]));
  }
}

}  // namespace helio::detail
