#include "helio/scene/scene_data.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "helio/core/serialize.hpp"
#include "helio/scene/node.hpp"

namespace helio {
namespace {

constexpr std::string_view scene_magic = "helio.scene 3";

namespace node_flag {
constexpr std::uint8_t inactive = 1;
constexpr std::uint8_t named = 2;  ///< Otherwise its name is the last part of its uid.
constexpr std::uint8_t persistent = 4;
constexpr std::uint8_t external = 8;
constexpr std::uint8_t referenced = 16;
constexpr std::uint8_t unit = 32;
constexpr std::uint8_t lasting = 64;
}  // namespace node_flag

std::uint8_t flags_of(NodeRoles roles) {
  using namespace node_flag;
  return (roles.persistent ? persistent : 0) | (roles.external ? external : 0) |
         (roles.referenced ? referenced : 0) | (roles.unit ? unit : 0) |
         (roles.lasting ? lasting : 0);
}

NodeRoles roles_of(std::uint32_t flags) {
  using namespace node_flag;
  return {(flags & persistent) != 0, (flags & external) != 0, (flags & referenced) != 0,
          (flags & unit) != 0, (flags & lasting) != 0};
}

bool has_sound_tables(const CookedScene& scene) {
  const auto is_sound = [&](const CookedScene::Mark& mark) {
    return mark.node < mark.end_node && mark.end_node <= scene.nodes &&
           mark.end_byte <= scene.body.size();
  };
  const auto is_length = [](float metres) { return metres >= 0 && metres <= 1e6F; };
  const CellSettings settings = scene.streaming.value_or(CellSettings());
  return std::ranges::all_of(scene.marks, is_sound) &&
         std::ranges::adjacent_find(scene.marks, std::greater_equal(), &CookedScene::Mark::node) ==
             scene.marks.end() &&
         std::ranges::is_sorted(scene.cells, {}, &CellInfo::place) && settings.size >= 1 &&
         std::ranges::all_of(std::array{settings.size, settings.load_radius, settings.unload_radius,
                                        settings.stand_in_radius},
                             is_length);
}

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

    add_mark(node);
    const bool named = node.name != last_part(node.uid);
    body_.write<std::uint8_t>((node.active ? 0 : node_flag::inactive) |
                              (named ? node_flag::named : 0) | flags_of(node.roles));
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
    if (open_) {
      marks_[*open_].end_node = static_cast<std::uint32_t>(nodes_);
      marks_[*open_].end_byte = static_cast<std::uint32_t>(body_.bytes().size());
    }
    roots_ += node.parent ? 0 : 1;
    highest_spawn_ = std::max(highest_spawn_, spawn_number(node.uid));
  }

  Bytes finish(std::optional<CellSettings> streaming, std::span<const CellInfo> cells) {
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
    out.write_array<CookedScene::Mark>(marks_);
    out.write(streaming.has_value());
    if (streaming) {
      out.write(*streaming);
      out.write_array(cells);
    }
    out.write_bytes(body_.bytes());
    return out.take();
  }

 private:
  void add_mark(const SceneNode& node) {
    if (open_ && (!node.parent || node.parent.index < marks_[*open_].node)) {
      open_.reset();
    }
    if (node.roles == NodeRoles() && !(open_ && marks_[*open_].roles().persistent)) {
      return;
    }
    if ((node.roles.persistent || node.roles.unit) && !open_) {
      open_ = marks_.size();
    }
    const auto index = static_cast<std::uint32_t>(nodes_);
    marks_.push_back({hash_text(node.uid), index, flags_of(node.roles), index + 1});
  }

  ByteWriter body_;
  std::vector<CookedScene::Mark> marks_;
  std::optional<std::size_t> open_;  ///< The mark whose subtree is being added.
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

Bytes encode_scene(std::span<const SceneNode> nodes, std::optional<CellSettings> streaming,
                   std::span<const CellInfo> cells) {
  SceneEncoder encoder;
  for (const SceneNode& node : nodes) {
    encoder.add(node);
  }
  return encoder.finish(streaming, cells);
}

NodeRoles CookedScene::Mark::roles() const {
  return roles_of(flags);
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
      // The cook may add an internal component, but never one that makes a node a node.
      if (type == nullptr ||
          std::ranges::contains(std::array{type_id<Node>, type_id<Family>, type_id<Inactive>},
                                type->id)) {
        return in.ok() ? fail("it was cooked with a component that is not here") : not_a_scene();
      }
      layout.components.push_back(type);
    }
  }
  scene.marks = in.read_array<Mark>();
  if (in.read<std::uint8_t>() != 0) {
    scene.streaming = in.read<CellSettings>();
    scene.cells = in.read_array<CellInfo>();
  }
  scene.body = in.read_bytes();
  if (!in.finished() || scene.nodes > scene.body.size() || scene.roots > scene.nodes ||
      !has_sound_tables(scene)) {
    return not_a_scene();
  }
  return scene;
}

CookedScene::Head CookedScene::read_head(ByteReader& in, std::size_t index) const {
  const auto flags = in.read<std::uint8_t>();
  Head head{.uid = in.read_text(),
            .active = (flags & node_flag::inactive) == 0,
            .roles = roles_of(flags)};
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
    node.roles = head.roles;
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
