#include "helio/scene/detail/sleep.hpp"

#include <ranges>

#include "helio/core/serialize.hpp"

namespace helio::detail {
namespace {

std::vector<Entity> subtree_of(Scene& scene, Entity root) {
  std::vector<Entity> nodes;
  if (scene.valid(root)) {
    scene.hierarchy().each_in_subtree(root, [&](Entity node) { nodes.push_back(node); });
  }
  return nodes;
}

/// Appends the list of a node's components.
void read_types(const Scene& scene, ByteReader& in, std::vector<const Type*>& own) {
  const std::span<const Type* const> types = scene.simulation().registry().all_components();
  for (std::uint64_t number = in.read_number(); number != 0 && number <= types.size();
       number = in.read_number()) {
    own.push_back(types[number - 1]);
  }
}

}  // namespace

bool is_structure(const Type& type) {
  return &type == &type_of<Node>() || &type == &type_of<Family>() || &type == &type_of<Inactive>();
}

// For each node: its parent, the numbers of its components, its identity, and the components.
void Sleeper::write_subtree(Scene& scene, Entity root, ByteWriter& out) {
  const World& world = scene.world();
  const std::span<const Type* const> types = scene.simulation().registry().all_components();
  scene.hierarchy().each_in_subtree(root, [&](Entity node) {
    const auto each_component = [&](auto visit) {
      for (std::size_t number = 0; number < types.size(); ++number) {
        if (const void* const component = world.get(node, *types[number]);
            component != nullptr && !is_structure(*types[number])) {
          visit(number, component);
        }
      }
    };
    out.write(scene.hierarchy().parent(node));
    each_component([&](std::size_t number, const void*) { out.write_count(number + 1); });
    out.write_count(0);
    Node identity = *world.get<Node>(node);
    identity.arriving = false;
    for (Name* const name : {&identity.path, &identity.name, &identity.tags}) {
      out.write_text(scene.names_[std::exchange(*name, {})]);
    }
    write_binary(identity, out);
    each_component([&](std::size_t number, const void* component) {
      write_binary(*types[number], component, out);
    });
  });
}

std::uint64_t Sleeper::digest(Scene& scene, Entity root, ByteWriter& scratch) {
  scratch.clear();
  write_subtree(scene, root, scratch);
  return hash_bytes(scratch.bytes());
}

Sleeper::Sleeper(Scene& scene, Entity root) {
  nodes_ = subtree_of(scene, root);
  for (const auto& hook : scene.leaving_hooks_) {
    hook(nodes_);
  }
  scene.free_nodes();
  nodes_ = subtree_of(scene, root);
  if (nodes_.empty()) {
    return;
  }
  for (const auto& hook : scene.sleeping_hooks_) {
    hook(nodes_);
  }
  ByteWriter out;
  write_subtree(scene, root, out);
  state_.assign_range(out.bytes());
  for (const Entity node : std::views::reverse(nodes_)) {
    scene.world().edit<Node>(node)->destroyed = true;
    scene.hierarchy().erase(node);
    scene.world().set_aside(node);
  }
}

void Sleeper::wake(Scene& scene, std::vector<Entity>& woken) const {
  World& world = scene.world();
  ByteReader in(state_);
  std::vector<const Type*> own;
  for (const Entity node : nodes_) {
    const auto parent = in.read<Entity>();
    if ((parent && !scene.valid(parent)) || !world.is_reserved(node)) {
      forget(scene);
      return;
    }
    own = {&type_of<Node>(), &type_of<Family>(), &type_of<Transform>()};
    const std::size_t always = own.size();
    read_types(scene, in, own);
    world.create(node, own, [&](Entity) {
      const std::array names = {in.read_text(), in.read_text(), in.read_text()};
      Node& identity = *world.edit<Node>(node) = read_binary<Node>(in);
      identity.path = scene.names_.intern(names[0]);
      identity.name = scene.names_.intern(names[1]);
      identity.tags = scene.names_.intern(names[2]);
      identity.arriving = true;
      for (const Type* const type : std::span(own).subspan(always)) {
        read_binary(*type, world.edit(node, *type), in);
      }
    });
    scene.attach(node, parent);
    scene.interpolation().appear(node);
    woken.push_back(node);
  }
}

void Sleeper::copy_out(Scene& scene, Entity root, std::vector<NodeCopy>& copies) {
  Sleeper awake;
  awake.nodes_ = subtree_of(scene, root);
  ByteWriter out;
  write_subtree(scene, root, out);
  awake.state_ = out.take();
  awake.copy_out(scene, copies);
}

void Sleeper::copy_out(Scene& scene, std::vector<NodeCopy>& copies) const {
  ByteReader in(state_);
  for (const Entity node : nodes_) {
    NodeCopy& copy = copies.emplace_back(node, in.read<Entity>());
    std::vector<const Type*> own;
    read_types(scene, in, own);
    for (std::string* const name : {&copy.uid, &copy.name, &copy.tags}) {
      *name = in.read_text();
    }
    copy.identity = read_binary<Node>(in);
    for (const Type* const type : own) {
      read_binary(*type, copy.components.emplace_back(*type).data(), in);
    }
  }
}

void Sleeper::forget(Scene& scene) const {
  for (const auto& hook : scene.forgotten_hooks_) {
    hook(nodes_);
  }
  for (const Entity node : nodes_) {
    scene.world().release(node);
  }
}

void Sleeper::save(ByteWriter& out) const {
  write_binary(nodes_, out);
  out.write_bytes(state_);
}

void Sleeper::restore(ByteReader& in) {
  nodes_ = read_binary<std::vector<Entity>>(in);
  state_.assign_range(in.read_bytes());
}

}  // namespace helio::detail
