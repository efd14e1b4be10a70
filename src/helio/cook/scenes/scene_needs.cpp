#include "helio/cook/scenes/scene_needs.hpp"

#include "helio/anim/components.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/scene_document.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/skeleton_data.hpp"
#include "helio/scene/visuals.hpp"

namespace helio::cooking {
namespace {

/// The only key of an object that holds a lazy reference. It is not UTF-8, so no file can have it.
constexpr std::string_view lazy_key = "\xff";

bool is_marked_reference(const Value& value) {
  const Value* const path = value.find("path");
  const auto* const string = path != nullptr ? path->as<std::string>() : nullptr;
  return value.find("lazy") != nullptr &&
         (value.find("guid") != nullptr || (string != nullptr && looks_like_asset_path(*string)));
}

Status resolve_marked(Value& value, std::string_view label, const ReferenceReader& references) {
  if (is_marked_reference(value)) {
    const Place place = value.place;
    bool lazy = false;
    HELIO_TRY(read_member(value, "lazy", lazy));
    value.take("lazy");
    const Guid asset = HELIO_TRY(from_value<Guid>(value, label, references));
    value = Value();
    (lazy ? value.set(lazy_key, {}) : value) = asset;
    value.place = place;
  } else if (auto* const array = value.as<Value::Array>()) {
    for (Value& element : *array) {
      HELIO_TRY(resolve_marked(element, label, references));
    }
  } else {
    for (Value::Member& member : members_of(value)) {
      HELIO_TRY(resolve_marked(member.value, member.key, references));
    }
  }
  return {};
}

}  // namespace

std::span<Value::Member> members_of(Value& value) {
  auto* const object = value.as<Value::Object>();
  return object != nullptr ? *object : std::span<Value::Member>();
}

bool is_of_scripts(const Value::Member& written) {
  return written.key == "Scripts" || written.key.starts_with("Scripts.");
}

bool looks_like_asset_path(std::string_view string) {
  return string.starts_with("assets/");
}

Status read_lazy_references(Value::Member& written, const ReferenceReader& references) {
  auto* const scripts = written.value.as<Value::Array>();
  if (written.key != "Scripts" || scripts == nullptr) {
    return is_of_scripts(written) ? resolve_marked(written.value, written.key, references)
                                  : Status();
  }
  for (Value& script : *scripts) {
    if (Value* const props = script.find("props")) {
      for (Value::Member& property : members_of(*props)) {
        HELIO_TRY(resolve_marked(property.value, property.key, references));
      }
    }
  }
  return {};
}

SceneUses UseFinder::take_uses(std::span<SceneNode> nodes) {
  for (SceneNode& node : nodes) {
    visit_node(node);
  }
  return {std::exchange(all_, {}), {std::from_range, std::exchange(needs_, {})}};
}

void UseFinder::visit_node(SceneNode& node) {
  const auto* const model = find_component<Model>(node);
  const auto* const collider = find_component<Collider>(node);
  Guid solid;
  if (collider != nullptr && collider->uses_model()) {
    solid = solid_model(*collider, model);
    need(solid, collider->shape == ColliderShape::Mesh ? Form::MeshShape : Form::ConvexShape);
  }
  if (collider != nullptr) {
    need(collider->heights);
  }
  if (collider != nullptr && collider->asset) {
    all_.insert(collider->asset);
  }
  if (const auto* const animator = find_component<Animator>(node);
      animator != nullptr && model != nullptr) {
    need_rig(model->asset, !animator->machine && !animator->clip);
  }
  const bool only_solid = model != nullptr && !model->visible && model->asset == solid;
  for (Instance& component : node.components) {
    if (component.data() != collider && (!only_solid || component.data() != model)) {
      visit(component.type(), component.data());
    }
  }
}

void UseFinder::visit(const Type& type, void* object) {
  if (type.kind == Kind::Asset) {
    need(*static_cast<const Guid*>(object));
  } else if (type.kind == Kind::Dynamic) {
    visit_data(*static_cast<Value*>(object));
  } else {
    each_part(type, object, [this](const Type& part_type, void* part) { visit(part_type, part); });
  }
}

void UseFinder::visit_data(Value& value) {
  const Value* const marked = value.find(lazy_key);
  if (const Guid* const lazy = marked != nullptr ? marked->as<Guid>() : nullptr) {
    all_.insert(*lazy);
    value = Value(*lazy);
  } else if (const auto* const asset = value.as<Guid>()) {
    need(*asset);
  } else if (const auto* const path = value.as<std::string>()) {
    need(looks_like_asset_path(*path) ? asset_at(*path) : Guid());
  } else if (auto* const array = value.as<Value::Array>()) {
    for (Value& element : *array) {
      visit_data(element);
    }
  } else {
    for (Value::Member& member : members_of(value)) {
      visit_data(member.value);
    }
  }
}

void UseFinder::need_rig(Guid model, bool with_clips) {
  const Guid skeleton = part_guid(model, skeleton_part);
  const Bytes cooked = import_.read_cooked(skeleton).value_or(Bytes());
  if (const Result<SkeletonData> data = decode_skeleton(cooked)) {
    need(skeleton);
    for (const Slice name : data->clips.first(with_clips ? data->clips.size() : 0)) {
      need(part_guid(model, text("{}{}", animation_part_prefix, name.of(data->names))));
    }
  }
}

void UseFinder::need(Guid asset, Form form) {
  if (asset) {
    all_.insert(asset);
    needs_.insert({asset, form});
  }
}

Guid UseFinder::asset_at(const std::string& path) {
  const auto [found, fresh] = by_path_.try_emplace(path);
  if (fresh) {
    found->second = import_.resolve({.path = path}).value_or(Target()).guid;
  }
  return found->second;
}

}  // namespace helio::cooking
