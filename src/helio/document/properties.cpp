#include "helio/document/properties.hpp"

#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/scene_document.hpp"
#include "helio/document/script_properties.hpp"

namespace helio::editing {
namespace {

std::optional<Typed> node_setting(const SceneNode& node, std::string_view key) {
  const auto typed = []<class T>(const T& value) { return Typed{&type_of<T>(), to_value(value)}; };
  if (key == "name") {
    return typed(node.name);
  }
  if (key == "tags") {
    return typed(node.tags);
  }
  if (key == "active" || key == "persistent") {
    return typed(key == "active" ? node.active : node.roles.persistent);
  }
  return key == "stream" ? std::optional(typed(!cooking::unstreamed(node))) : std::nullopt;
}

Result<const Type*> component_at(const Library& library, Keys keys) {
  return library.registry.find_component(keys.empty() ? "" : keys.front());
}

/// Removes the overrides at and below a path, also from within those that give a whole struct.
void erase_overrides(Value& overrides, std::string_view path) {
  auto* const members = overrides.as<Value::Object>();
  if (members == nullptr) {
    return;
  }
  std::erase_if(*members, [&](const Value::Member& member) {
    return member.key == path || member.key.starts_with(std::string(path) + ".");
  });
  for (auto& [key, value, place] : *members) {
    if (path.starts_with(key + ".")) {
      erase_below(value, split_path(path.substr(key.size() + 1)));
    }
  }
}

Status remove_component(const Context& context, const Resolved& node, std::string_view name) {
  if (name == type_of<Transform>().name) {
    return fail("every node has a Transform");
  }
  if (node.inner.empty()) {
    return rewrite(context, node, [&](Value& record) { record.find("components")->take(name); });
  }
  HELIO_TRY(rewrite(context, node, [&](Value& overrides) { erase_overrides(overrides, name); }));
  const Resolved plain = HELIO_TRY(resolve(context, node.node.uid));
  const Type* const type = context.library.form.find_component(name);
  return type != nullptr && plain.find(*type) != nullptr
             ? rewrite(context, plain, [&](Value& overrides) { overrides.set(name, {}); })
             : Status();
}

/// With no `keys` and a struct's `value` empty, it only adds the component.
Status write_field(const Context& context, std::string_view uid, const Type& type, Keys keys,
                   const Value& value) {
  Resolved node = HELIO_TRY(resolve(context, uid));
  const Instance fresh(type);
  const void* const had = node.find(type);
  FieldWrite write =
      HELIO_TRY(set_field(type, had != nullptr ? had : fresh.data(), keys, value,
                          node.references.strict_reader(context), node.references.writer()));
  const bool only_adds = keys.empty() && !type.transparent && type.version == 1;
  write.keys.insert(write.keys.begin(), type.name);
  return rewrite(context, node, [&](Value& written) {
    Value& components = node.inner.empty() ? *written.find("components") : written;
    if (had == nullptr) {
      components.set(type.name, Value::Object());
    }
    if (only_adds) {
      return;
    }
    if (node.inner.empty()) {
      make_below(components, write.keys) = std::move(write.value);
    } else {
      const std::string path = join(write.keys, ".");
      erase_overrides(written, path);
      written.set(path, std::move(write.value));
    }
  });
}

Status write_property(const Context& context, std::string_view uid, std::string_view path,
                      const Value& value) {
  Resolved node = HELIO_TRY(resolve(context, uid));
  if (node_setting(node.node, path)) {
    HELIO_TRY(cooking::read_node_settings(Value::Object{{std::string(path), value}}, node.node));
    return rewrite(context, node, [&](Value& written) { written.set(path, value); });
  }
  if (path.starts_with(scripts_prefix)) {
    return set_script_property(context, node, path, value);
  }
  const std::vector<std::string_view> keys = split_path(path);
  if (keys.size() == 1 && value.is_null()) {
    return remove_component(context, node, path);
  }
  const Type& type = *HELIO_TRY(component_at(context.library, keys));
  if (keys.size() > 1 || type.transparent) {
    return write_field(context, uid, type, Keys(keys).subspan(1), value);
  }
  // Lua's empty table is an array.
  HELIO_TRY(write_field(context, uid, type, {}, value == Value::Array() ? Value::Object() : value));
  for (const auto& [key, field, place] : value.members()) {
    if (key != version_key) {
      HELIO_TRY(write_field(context, uid, type, std::array{std::string_view(key)}, field));
    }
  }
  return {};
}

/// Also a node that its prefab no longer has, if overrides of it are left.
Result<Resolved> resolve_overridden(const Context& context, std::string_view uid) {
  Result<Resolved> node = resolve(context, uid);
  const Row* const holder = context.document.owner_of(uid);
  if (node || holder == nullptr) {
    return node;
  }
  Resolved gone{.row = holder,
                .inner = std::string(uid.substr(holder->uid.size() + 1)),
                .references = References(context.library)};
  if (gone.inner.empty() || gone.written().is_null()) {
    return node;
  }
  return gone;
}

Value fitted_collider(const SceneNode& node) {
  const auto* const shape = cooking::find_component<Shape>(node);
  if (const auto* const model = cooking::find_component<Model>(node);
      model != nullptr && model->asset) {
    // A mesh cannot be dynamic.
    return Value::Object{{"shape", cooking::has_any<RigidBody>(node) ? "convex" : "mesh"}};
  }
  if (shape == nullptr) {
    return Value::Object();
  }
  using enum ShapeKind;
  if (shape->kind == Sphere || shape->kind == Cylinder || shape->kind == Capsule) {
    return Value::Object{
        {"shape", to_value(shape->kind)}, {"radius", shape->size.x / 2}, {"height", shape->size.y}};
  }
  constexpr float plane_thickness = 0.02F;
  const Vec3 size(shape->size.x, shape->kind == Plane ? plane_thickness : shape->size.y,
                  shape->size.z);
  return Value::Object{{"shape", shape->kind == Ramp ? "ramp" : "box"}, {"size", to_value(size)}};
}

/// To a hundredth of a millimetre, which hides the rounding of a matrix.
Vec3 neat(Vec3 vector) {
  return Vec3(glm::round(glm::dvec3(vector) * 1e5) / 1e5) + 0.0F;
}

}  // namespace

Status rewrite(const Context& context, const Resolved& node,
               const std::function<void(Value& written)>& change) {
  Value record = *node.row->record;
  if (node.inner.empty()) {
    change(record);
  } else {
    const std::array<std::string_view, 2> keys = {"overrides", node.inner};
    Value& overrides = make_below(record, keys);
    overrides = overrides.members().empty() ? Value::Object() : overrides;
    change(overrides);
    if (overrides.members().empty()) {
      erase_below(record, keys);
    }
  }
  return context.document.put(node.row->uid, std::move(record));
}

Result<Typed> get_property(Library& library, const Resolved& node, std::string_view path) {
  if (std::optional<Typed> setting = node_setting(node.node, path)) {
    return *std::move(setting);
  }
  if (path.starts_with(scripts_prefix)) {
    return get_script_property(library, node, path);
  }
  const std::vector<std::string_view> keys = split_path(path);
  const Value* const written = below(member_of(node.written(), "components"), keys);
  const Result<const Type*> type = component_at(library, keys);
  if (type && node.find(**type) == nullptr) {
    return keys.size() == 1 ? Result<Typed>(Typed{*type}) : fail("it has no {}", (*type)->name);
  }
  Result<Typed> found = type.and_then([&](const Type* component) {
    return get_field(*component, node.find(*component), Keys(keys).subspan(1),
                     node.references.writer());
  });
  // What could not be read is given as it is written, so that it shows, and is not lost in an edit.
  if (written != nullptr && !node.faults.empty() &&
      (!found || found->type->kind == Kind::Asset ||
       written_type(*found->type).kind == Kind::Array)) {
    return Typed{found ? found->type : &type_of<Value>(), *written};
  }
  return found;
}

Status set_property(const Context& context, std::string_view uid, std::string_view path,
                    const Value& value) {
  return context.document.change(text("Set {}", path),
                                 [&] { return write_property(context, uid, path, value); });
}

Status add_component(const Context& context, std::string_view uid, const Type& type) {
  const Resolved node = HELIO_TRY(resolve(context, uid));
  if (node.find(type) != nullptr) {
    return {};
  }
  return set_property(context, uid, type.name,
                      &type == &type_of<Collider>() ? fitted_collider(node.node) : Value::Array());
}

Status revert_property(const Context& context, std::string_view uid, std::string_view path) {
  if (path.empty()) {
    return fail("no property is given");
  }
  const Resolved node = HELIO_TRY(resolve_overridden(context, uid));
  return context.document.change(text("Revert {}", path), [&] {
    if (path.starts_with(scripts_prefix) && node.inner.empty()) {
      return revert_script_property(context, node, path);
    }
    return rewrite(context, node, [&](Value& written) {
      const std::vector<std::string_view> keys = split_path(path);
      if (!node.inner.empty()) {
        erase_overrides(written, path);
      } else if (node_setting(node.node, path)) {
        written.take(path);
      } else if (Value* const component = written.find("components")->find(keys.front())) {
        if (keys.size() > 1) {
          erase_below(*component, Keys(keys).subspan(1));
        } else if (const Type* const type = context.library.form.find_component(path)) {
          *component = type->transparent || type->version != 1
                           ? to_value(*type, Instance(*type).data())
                           : Value::Object();
        }
      }
    });
  });
}

bool is_overridden(const Resolved& node, std::string_view path) {
  if (node.inner.empty()) {
    return false;
  }
  Value rest = node.written();
  erase_overrides(rest, path);
  return rest != node.written();
}

Status set_pose(const Context& context, std::string_view uid, const Pose& pose) {
  constexpr float least = 2e-6F;
  const Pose before = HELIO_TRY(resolve(context, uid)).pose();
  const auto differs = [](Vec3 one, Vec3 other) {
    return glm::distance(one, other) > least * std::max(glm::length(one), 1.0F);
  };
  const auto parts = [](Quat rotation) {
    return Vec4(rotation.x, rotation.y, rotation.z, rotation.w);
  };
  return context.document.change("Move", [&]() -> Status {
    if (differs(before.position, pose.position)) {
      HELIO_TRY(write_property(context, uid, "Transform.position", to_value(neat(pose.position))));
    }
    Vec4 turn = parts(pose.rotation);
    if (std::min(glm::distance(parts(before.rotation), turn),
                 glm::distance(parts(before.rotation), -turn)) > least) {
      turn = glm::mix(turn, Vec4(0), glm::lessThan(glm::abs(turn), Vec4(least / 10)));
      HELIO_TRY(write_property(context, uid, "Transform.rotation",
                               to_value(quat_xyzw(turn.x, turn.y, turn.z, turn.w))));
    }
    return differs(before.scale, pose.scale)
               ? write_property(context, uid, "Transform.scale", to_value(neat(pose.scale)))
               : Status();
  });
}

}  // namespace helio::editing
