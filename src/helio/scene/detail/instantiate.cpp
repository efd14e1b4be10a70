// The part of `Scene` that makes nodes. Cooked components are read straight into their columns.
#include <algorithm>

#include "helio/core/serialize.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

Scene::Template::Template(CookedScene scene) : cooked(std::move(scene)) {
  for (const CookedScene::Layout& layout : cooked.layouts) {
    components.push_back(layout.components);
    components.back().append_range(
        std::array{&type_of<Node>(), &type_of<Family>(), &type_of<Transform>()});
  }
}

Result<Entity> Scene::spawn(Guid prefab_guid, const SpawnOptions& options, Entity pool) {
  if (options.parent && !valid(options.parent)) {
    return fail("the parent is destroyed");
  }
  const Template& source = *HELIO_TRY(prefab(prefab_guid));
  const bool held = source.cooked.roots != 1;
  Nodes nodes(source.cooked.nodes + (held ? 1 : 0), &scratch_);
  Node common{.pool = pool, .place_in_spawn = 0};
  Entity parent = options.parent;
  if (held) {
    Node holder = common;
    holder.source = prefab_guid;
    holder.name = names_.intern(text("#{}", next_serial_));
    parent = nodes.front() = add_node(holder, parent, {});
    common.place_in_spawn = 1;
  }
  Status status = instantiate(source, parent, common, std::span(nodes).last(source.cooked.nodes));
  if (status) {
    Transform& transform = *world().edit<Transform>(nodes.front());
    transform.position = options.position.value_or(transform.position);
    transform.rotation = options.rotation.value_or(transform.rotation);
    status = announce({nodes, nodes.front(), options.props});
  } else {
    status = Failure(status.error().in(assets_.path_of(prefab_guid)));
  }
  if (!status) {
    destroy(nodes.front());
    return Failure(status.error());
  }
  return nodes.front();
}

Result<const Scene::Template*> Scene::template_of(Guid guid, std::string_view type) {
  return assets_.load_decoded<Template>(guid, type, [&](ByteSpan bytes) {
    return CookedScene::open(bytes, simulation_->registry());
  });
}

Result<const Scene::Template*> Scene::prefab(Guid guid) {
  const Template* const source = HELIO_TRY(template_of(guid, asset_type::scene));
  if (source->cooked.streaming) {
    return fail("{} is a streaming scene, which cannot be spawned; use world.add",
                assets_.path_of(guid));
  }
  return source;
}

Status Scene::make_room(Guid prefab_guid, std::size_t copies) {
  constexpr std::size_t most_nodes = 1'000'000;
  const Template& source = *HELIO_TRY(prefab(prefab_guid));
  if (copies * source.cooked.nodes > most_nodes) {
    return fail("{} copies of {} are over {} nodes", copies, assets_.path_of(prefab_guid),
                most_nodes);
  }
  make_room(source, copies);
  return {};
}

void Scene::make_room(const Template& source, std::size_t copies) {
  const std::size_t count = copies * source.cooked.nodes;
  for (std::size_t layout = 0; layout < source.components.size(); ++layout) {
    world().make_room(source.components[layout], copies * source.cooked.layouts[layout].nodes);
  }
  world().make_room(count);
  hierarchy_->matrices().make_room(world().size() + count);
  interpolation_->make_room(world().size() + count);
}

void Scene::make_node(const Template& source, const CookedScene::Head& head, ByteReader& in,
                      const Node& common, const std::function<void(Entity&)>& remap,
                      Entity reserved) {
  World& entities = world();
  const auto fill = [&](Entity node) {
    for (const Type* const type : source.cooked.layouts[head.layout].components) {
      void* const component = entities.edit(node, *type);
      if (common.pool) {
        leftovers_.reuse(*type, component);
      }
      source.cooked.read_component(in, *type, component);
      visit_entities(*type, component, remap);
    }
    Node& identity = *entities.edit<Node>(node) = common;
    identity.serial = next_serial_++;
    identity.source = head.source;
    identity.path = names_.intern(head.uid);
    identity.name = names_.intern(head.name);
    identity.tags = names_.intern(head.tags);
    identity.switched_on = head.active;
    identity.persistent = head.roles.persistent;
  };
  names_.expect(head.uid);
  if (reserved) {
    entities.create(reserved, source.components[head.layout], std::cref(fill));
  } else {
    entities.create(source.components[head.layout], std::cref(fill));
  }
}

Status Scene::instantiate(const Template& source, Entity parent, Node common,
                          std::span<Entity> nodes) {
  world().foresee(nodes);  // So that a component can refer to a node that comes after it.
  const std::function<void(Entity&)> remap = [&](Entity& target) {
    target = target ? nodes[target.index] : Entity();
  };
  ByteReader in(source.cooked.body);
  for (std::size_t index = 0; index < nodes.size(); ++index, ++common.place_in_spawn) {
    const CookedScene::Head head = source.cooked.read_head(in, index);
    make_node(source, head, in, common, remap, {});
    attach(nodes[index], head.parent ? nodes[head.parent.index] : parent);
  }
  if (!in.finished()) {
    std::ranges::for_each(nodes, [this](Entity node) { destroy(node); });
    return fail("this is not a cooked scene");
  }
  return {};
}

Entity Scene::create_node(std::string_view uid, Entity parent, const Pose& pose) {
  return add_node({.path = names_.intern(uid), .name = names_.intern(uid)}, parent, pose);
}

Entity Scene::add_node(const Node& identity, Entity parent, const Pose& pose) {
  Node numbered = identity;
  numbered.serial = next_serial_++;
  const Entity node = world().create(numbered, Family(), Transform{pose});
  attach(node, parent);
  return node;
}

void Scene::attach(Entity node, Entity parent) {
  hierarchy_->insert(node, parent);
  if (!world().get<Node>(node)->switched_on || world().has<Inactive>(parent)) {
    world().add<Inactive>(node);
  }
}

Status Scene::announce(const NewNodes& created) {
  for (const auto& hook : created_hooks_) {
    HELIO_TRY(tolerate(created, hook(created)));
  }
  return {};
}

Status Scene::tolerate(const NewNodes& created, Status status) const {
  if (status || !created.tolerant) {
    return status;
  }
  assets_.report_once(status.error());
  return {};
}

}  // namespace helio
