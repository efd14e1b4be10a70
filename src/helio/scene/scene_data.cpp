#include "helio/scene/scene_data.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "helio/core/serialize.hpp"

namespace helio {
namespace {

constexpr std::string_view scene_magic = "helio.scene 2";

namespace node_flag {
constexpr std::uint8_t inactive = 1;
constexpr std::uint8_t named = 2;  ///< Otherwise its name is the last part of its uid.
}  // namespace node_flag

std::string_view last_part(std::string_view uid) {
  return uid.substr(uid.rfind('/') + 1);
}

std::int32_t spawn_number(std::string_view uid) {
  std::int32_t number = 0;
  if (uid.starts_with('#')) {
    std::from_chars(uid.data() + 1, std::to_address(uid.end()), number);
  }
  return number;
}

/// Numbers distinct keys in the order in which they come, and counts each.
template <class Key>
struct Numbering {
  std::size_t number_of(const Key& key) {
    const auto [found, is_new] = numbers.try_emplace(key, keys.size());
    if (is_new) {
      keys.emplace_back(key, 0);
    }
    ++keys[found->second].second;
    return found->second;
  }

  std::map<Key, std::size_t> numbers;
  std::vector<std::pair<Key, std::size_t>> keys;
};

class SceneEncoder {
 public:
  void add(const SceneNode& node) {
    components_.clear();
    for (const Instance& component : node.components) {
      components_.push_back(&component);
    }
    const auto id_of = [](const Instance* component) { return component->type().id; };
    std::ranges::sort(components_, {}, id_of);
    ids_.resize(components_.size());
    std::ranges::transform(components_, ids_.begin(), id_of);
    tags_.clear();
    for (const std::string& tag : node.tags) {
      tags_.write_text(tag);
    }

    const bool named = node.name != last_part(node.uid);
    body_.write<std::uint8_t>((node.active ? 0 : node_flag::inactive) |
                              (named ? node_flag::named : 0));
    body_.write_text(node.uid);
    if (named) {
      body_.write_text(node.name);
    }
    body_.write_bytes(tags_.bytes());
    body_.write_count(sources_.number_of(node.source));
    body_.write_count(node.parent ? nodes_ - node.parent.index : 0);
    body_.write_count(layouts_.number_of(ids_));
    for (const Instance* const component : components_) {
      write_binary(component->type(), component->data(), body_);
    }
    ++nodes_;
    roots_ += node.parent ? 0 : 1;
    highest_spawn_ = std::max(highest_spawn_, spawn_number(node.uid));
  }

  Bytes finish() {
    ByteWriter out;
    out.write_text(scene_magic);
    out.write_count(roots_);
    out.write(highest_spawn_);
    out.write_count(sources_.keys.size());
    for (const auto& [source, uses] : sources_.keys) {
      out.write(source);
    }
    out.write_count(layouts_.keys.size());
    for (const auto& [ids, uses] : layouts_.keys) {
      out.write_count(uses);
      out.write_count(ids.size());
      out.write_raw(ids.data(), std::span(ids).size_bytes());
    }
    out.write_bytes(body_.bytes());
    return out.take();
  }

 private:
  ByteWriter body_;
  std::size_t nodes_ = 0;
  std::size_t roots_ = 0;
  std::int32_t highest_spawn_ = 0;
  Numbering<Guid> sources_;
  Numbering<std::vector<std::uint64_t>> layouts_;
  // Scratch.
  std::vector<const Instance*> components_;
  std::vector<std::uint64_t> ids_;
  ByteWriter tags_;
};

Failure not_a_scene() {
  return fail("this is not a cooked scene");
}

}  // namespace

Bytes encode_scene(std::span<const SceneNode> nodes) {
  SceneEncoder encoder;
  for (const SceneNode& node : nodes) {
    encoder.add(node);
  }
  return encoder.finish();
}

Result<CookedScene> CookedScene::open(ByteSpan cooked, const Registry& registry) {
  ByteReader in(cooked);
  if (in.read_text() != scene_magic) {
    return not_a_scene();
  }
  CookedScene scene{.roots = in.read_count(), .highest_spawn = in.read<std::int32_t>()};
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    scene.sources.push_back(in.read<Guid>());
  }
  for (std::size_t layouts = in.read_count(); layouts > 0 && in.ok(); --layouts) {
    Layout& layout = scene.layouts.emplace_back();
    scene.nodes += layout.nodes = in.read_count();
    for (std::size_t left = in.read_count(); left > 0; --left) {
      const Type* const type = registry.component_with_id(in.read<std::uint64_t>());
      if (!std::ranges::contains(registry.components(), type)) {
        return in.ok() ? fail("it was cooked with a component that is not here") : not_a_scene();
      }
      layout.components.push_back(type);
    }
  }
  scene.body = in.read_bytes();
  if (!in.finished() || scene.nodes > scene.body.size() || scene.roots > scene.nodes) {
    return not_a_scene();
  }
  return scene;
}

CookedScene::Head CookedScene::read_head(ByteReader& in, std::size_t index) const {
  const auto flags = in.read<std::uint8_t>();
  Head head{.uid = in.read_text(), .active = (flags & node_flag::inactive) == 0};
  head.name = (flags & node_flag::named) != 0 ? in.read_text() : last_part(head.uid);
  head.tags = in.read_text();
  const std::uint64_t source = in.read_number();
  const std::uint64_t back_to_parent = in.read_number();
  const std::uint64_t layout = in.read_number();
  if (!in.ok() || source >= sources.size() || back_to_parent > index || layout >= layouts.size()) {
    in.reject();
    return head;
  }
  head.source = sources[source];
  head.parent = back_to_parent != 0 ? cooked_reference(index - back_to_parent) : Entity();
  head.layout = layout;
  return head;
}

void CookedScene::read_component(ByteReader& in, const Type& type, void* component) const {
  read_binary(type, component, in);
  visit_entities(type, component, [&](Entity& target) {
    if (target && target.index >= nodes) {
      target = {};
      in.reject();
    }
  });
}

Result<std::vector<SceneNode>> decode_scene(ByteSpan cooked, const Registry& registry) {
  const CookedScene scene = HELIO_TRY(CookedScene::open(cooked, registry));
  std::vector<SceneNode> nodes;
  ByteReader in(scene.body);
  while (nodes.size() < scene.nodes && in.ok()) {
    const CookedScene::Head head = scene.read_head(in, nodes.size());
    SceneNode& node = nodes.emplace_back(std::string(head.uid), std::string(head.name));
    each_tag(head.tags, [&](std::string_view tag) { node.tags.emplace_back(tag); });
    node.source = head.source;
    node.parent = head.parent;
    node.active = head.active;
    for (const Type* const type : scene.layouts[head.layout].components) {
      scene.read_component(in, *type, node.components.emplace_back(*type).data());
    }
  }
  if (!in.finished()) {
    return not_a_scene();
  }
  return nodes;
}

}  // namespace helio
