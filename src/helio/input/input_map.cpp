#include "helio/input/input_map.hpp"

#include <algorithm>
#include <array>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"
#include "helio/platform/controls.hpp"

namespace helio {
namespace {

constexpr std::string_view magic = "helio.input 1";
constexpr float default_dead_zone = 0.15F;

/// The long form of a binding, as `input.json` has it.
struct WrittenBinding {
  Value control;
  Value up;
  Value down;
  Value left;
  Value right;
  Value positive;
  Value negative;
  Vec2 scale{1};
  float dead_zone = default_dead_zone;
};

void describe(Description<WrittenBinding>& type) {
  type.field("control", &WrittenBinding::control)
      .field("up", &WrittenBinding::up)
      .field("down", &WrittenBinding::down)
      .field("left", &WrittenBinding::left)
      .field("right", &WrittenBinding::right)
      .field("positive", &WrittenBinding::positive)
      .field("negative", &WrittenBinding::negative)
      .field("scale", &WrittenBinding::scale)
      .field("dead_zone", &WrittenBinding::dead_zone, {}, {.min = 0, .max = 0.95});
}

Status add_bindings(Action& action, const Value& value) {
  const std::string label = text("action \"{}\"", action.name);
  WrittenBinding written{.control = value};
  if (value.as<Value::Object>() != nullptr) {
    written = HELIO_TRY(from_value<WrittenBinding>(value, label));
  }
  struct Part {
    const Value& name;
    Vec2 x;
    Vec2 y{0};
  };
  const std::array<Part, 7> parts = {{{written.control, {1, 0}, {0, 1}},
                                      {written.up, {0, 1}},
                                      {written.down, {0, -1}},
                                      {written.left, {-1, 0}},
                                      {written.right, {1, 0}},
                                      {written.positive, {1, 0}},
                                      {written.negative, {-1, 0}}}};
  const std::size_t before = action.bindings.size();
  for (const Part& part : parts) {
    if (part.name.is_null()) {
      continue;
    }
    const auto name = HELIO_TRY(from_value<std::string>(part.name, label));
    const Result<Control> control = find_control(name);
    if (!control) {
      return fail_at({}, part.name.place, "{}: {}", label, control.error().message);
    }
    const ControlKind kind = all_controls()[*control].kind;
    const bool analog = kind == ControlKind::Stick || kind == ControlKind::Trigger;
    action.bindings.push_back(
        {name, part.x * written.scale, part.y * written.scale, analog ? written.dead_zone : 0});
  }
  if (action.bindings.size() == before) {
    return fail_at({}, value.place, "{}: this binding names no control", label);
  }
  return {};
}

}  // namespace

void describe(Description<Binding>& type) {
  type.field("control", &Binding::control)
      .field("x", &Binding::x)
      .field("y", &Binding::y)
      .field("dead_zone", &Binding::dead_zone);
}

void describe(Description<Action>& type) {
  type.field("name", &Action::name).field("bindings", &Action::bindings);
}

void describe(Description<InputMap>& type) {
  type.field("actions", &InputMap::actions);
}

Result<Bytes> cook_input_map(Value document) {
  if (document.find("format") != nullptr || document.find("version") != nullptr) {
    HELIO_TRY(take_format(document, "helio.input", 1));
  }
  for (const Value::Member& member : document.members()) {
    if (member.key != "actions") {
      return fail_at({}, member.key_place, R"(unknown field "{}"; actions go under "actions")",
                     member.key);
    }
  }
  const Value* const actions = document.find("actions");
  if (actions == nullptr || actions->as<Value::Object>() == nullptr) {
    return fail_at({}, (actions != nullptr ? *actions : document).place,
                   R"(expected {{"actions": {{"jump": ["key/space"], …}}}})");
  }
  InputMap map;
  for (const auto& [name, bindings, place] : actions->members()) {
    Action& action = map.actions.emplace_back(name);
    const bool several = bindings.as<Value::Array>() != nullptr;
    for (const Value& binding : several ? bindings.elements() : std::span(&bindings, 1)) {
      HELIO_TRY(add_bindings(action, binding));
    }
  }
  std::ranges::sort(map.actions, {}, &Action::name);
  ByteWriter out;
  out.write_text(magic);
  write_binary(map, out);
  return out.take();
}

bool InputMap::has_actions_of(const InputMap& other) const {
  return std::ranges::equal(actions, other.actions, {}, &Action::name, &Action::name);
}

Result<InputMap> decode_input_map(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == magic;
  auto map = read_binary<InputMap>(in);
  if (!recognised || !in.finished()) {
    return fail("this is not a cooked input map");
  }
  return map;
}

}  // namespace helio
