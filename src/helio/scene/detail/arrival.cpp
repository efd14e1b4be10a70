#include "helio/scene/detail/arrival.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio::detail {
namespace {

/// For a node that will never be made. No live handle has an even generation.
constexpr Entity never_made{0, 2};

}  // namespace

std::vector<Entity> Introduction::take(Scene& scene, std::span<const Entity> nodes,
                                       std::uint64_t& next, std::int64_t& work, std::int64_t cost) {
  std::vector<Entity> taken;
  for (; next < nodes.size() && work > 0; ++next, work -= cost) {
    if (scene.valid(nodes[next])) {
      taken.push_back(nodes[next]);
    }
  }
  return taken;
}

Result<bool> Introduction::advance(Scene& scene, std::int64_t& work, bool strict) {
  const Value no_props;
  const auto announce = [&](std::span<const Entity> nodes, Appearance how) {
    for (const Entity node : nodes) {
      scene.world().edit<Node>(node)->arriving = false;
    }
    return nodes.empty() ? Status() : scene.announce({nodes, {}, no_props, how, !strict});
  };
  HELIO_TRY(announce(take(scene, woken, welcomed_, work, work::to_announce), Appearance::Woken));

  const bool is_first = announced_ == 0;
  const std::vector<Entity> next = take(scene, made, announced_, work, work::to_announce);
  const bool at_once = is_first && announced_ == made.size();
  HELIO_TRY(announce(next, at_once ? Appearance::Whole : Appearance::InPart));
  if (at_once) {
    started_ = made.size();
  } else if (announced_ == made.size()) {
    const std::vector<Entity> starting = take(scene, made, started_, work, work::to_start);
    for (const auto& hook : scene.started_hooks_) {
      hook(starting);
    }
  }
  return welcomed_ == woken.size() && started_ == made.size();
}

void Introduction::save(ByteWriter& out) const {
  write_binary(made, out);
  write_binary(woken, out);
  out.write(std::array{announced_, welcomed_, started_});
}

void Introduction::restore(ByteReader& in) {
  made = read_binary<std::vector<Entity>>(in);
  woken = read_binary<std::vector<Entity>>(in);
  std::tie(announced_, welcomed_, started_) = in.read<std::array<std::uint64_t, 3>>();
  if (announced_ > made.size() || started_ > made.size() || welcomed_ > woken.size()) {
    in.reject();
  }
}

Making::Making(Scene& scene, const Scene::Template& source, std::int32_t load,
               const Directory& directory)
    : load_(load), nodes_(source.cooked.nodes) {
  const CookedScene& cooked = source.cooked;
  scene.next_serial_ = std::max(scene.next_serial_, cooked.highest_spawn);
  match_persistent(scene, cooked);
  for (const CookedScene::Mark& mark : cooked.marks) {
    if (Entity& node = nodes_[mark.node];
        directory && (mark.roles().external || mark.roles().referenced)) {
      node = directory(mark.id, node);
    }
  }
}

void Making::match_persistent(Scene& scene, const CookedScene& cooked) {
  const auto is_persistent = [](const CookedScene::Mark& mark) { return mark.roles().persistent; };
  if (std::ranges::none_of(cooked.marks, is_persistent)) {
    return;
  }
  std::map<std::uint64_t, Entity> alive;
  for (const Entity root :
       scene.find_all([](Entity, const Node& node) { return node.persistent; })) {
    scene.hierarchy().each_in_subtree(root, [&](Entity node) {
      if (scene.valid(node)) {
        alive.emplace(hash_text(scene.uid_of(node)), node);
      }
    });
  }
  std::uint32_t matched_until = 0;
  for (const CookedScene::Mark& mark : cooked.marks) {
    const auto found = alive.find(mark.id);
    if (is_persistent(mark) && mark.end_byte != 0 && found != alive.end()) {
      alive_.push_back(static_cast<std::int32_t>(mark.node));
      matched_until = mark.end_node;
    }
    if (mark.node < matched_until) {
      nodes_[mark.node] = found != alive.end() ? found->second : never_made;
      if (Node* const adopted = scene.world().edit<Node>(nodes_[mark.node])) {
        adopted->load = load_;
      }
    }
  }
}

Result<bool> Making::advance(Scene& scene, const Scene::Template& source, std::int64_t& work,
                             std::vector<Entity>& made, const Units& units) {
  const CookedScene& cooked = source.cooked;
  ByteReader in(cooked.body);
  in.take(offset_);
  if (nodes_.size() != cooked.nodes) {
    in.reject();
  }
  auto mark = std::ranges::lower_bound(cooked.marks, next_, {}, &CookedScene::Mark::node);
  while (next_ < nodes_.size() && work > 0 && in.ok()) {
    while (mark != cooked.marks.end() && mark->node < next_) {
      ++mark;
    }
    const bool marked = mark != cooked.marks.end() && mark->node == next_;
    const bool is_unit = marked && mark->roles().unit && units.wanted;
    if (is_unit ? !units.wanted(*mark)
                : marked && std::ranges::contains(alive_, static_cast<std::int32_t>(next_))) {
      in.take(mark->end_byte - (cooked.body.size() - in.remaining()));
      next_ = mark->end_node;
      continue;
    }
    for (const std::uint64_t end = is_unit ? mark->end_node : next_ + 1; next_ < end; ++next_) {
      make_node(scene, source, in, made);
      work -= work::to_make;
    }
    if (is_unit) {
      units.made(*mark, nodes_[mark->node]);
    }
  }
  offset_ = cooked.body.size() - in.remaining();
  if (!in.ok() || (next_ == nodes_.size() && !in.finished())) {
    return fail("this is not a cooked scene");
  }
  return next_ == nodes_.size();
}

void Making::make_node(Scene& scene, const Scene::Template& source, ByteReader& in,
                       std::vector<Entity>& made) {
  World& world = scene.world();
  const CookedScene::Head head = source.cooked.read_head(in, next_);
  if (head.roles.external) {
    return;
  }
  const std::function<void(Entity&)> remap = [&](Entity& target) {
    if (target) {
      Entity& handle = nodes_[target.index];
      handle = handle || target.index < next_ ? handle : world.reserve();
      target = handle != never_made ? handle : Entity();
    }
  };
  Entity& node = nodes_[next_];
  node = world.is_reserved(node) ? node : world.reserve();
  const Entity parent = head.parent ? nodes_[head.parent.index] : Entity();
  const bool orphan = head.parent && !scene.valid(parent);  // Play has destroyed its parent.
  scene.make_node(source, head, in, {.load = load_, .arriving = true}, remap, node);
  scene.attach(node, orphan ? Entity() : parent);
  if (orphan) {
    scene.destroy(node);
  } else {
    made.push_back(node);
  }
}

void Making::abandon(World& world) const {
  for (const Entity node : nodes_) {
    world.release(node);
  }
}

void Making::save(ByteWriter& out) const {
  out.write(load_);
  write_binary(nodes_, out);
  write_binary(alive_, out);
  out.write(std::array{next_, offset_});
}

void Making::restore(ByteReader& in) {
  load_ = in.read<std::int32_t>();
  nodes_ = read_binary<std::vector<Entity>>(in);
  alive_ = read_binary<std::vector<std::int32_t>>(in);
  std::tie(next_, offset_) = in.read<std::array<std::uint64_t, 2>>();
}

}  // namespace helio::detail
