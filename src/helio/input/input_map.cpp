#include "helio/input/input_map.hpp"

#include <algorithm>
#include <array>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"

namespace helio {
namespace {

constexpr std::string_view magic = "helio.input 2";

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
  std::int32_t player = 0;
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
      .field("dead_zone", &WrittenBinding::dead_zone, {}, {.min = 0, .max = 0.95})
      .field("player", &WrittenBinding::player, {}, {.min = 0, .max = max_players});
}

/// `chord` is a control's name, after those of any buttons that are held with it, each with a `+`.
Result<Binding> read_chord(std::string_view chord, BindingPart part) {
  std::vector<Control> controls;
  for (const auto piece : std::views::split(chord, '+')) {
    std::string name(std::from_range, piece);
    std::erase(name, ' ');
    controls.push_back(HELIO_TRY(find_control(name)));
  }
  const Control last = controls.empty() ? HELIO_TRY(find_control(chord)) : controls.back();
  const ControlInfo& info = all_controls()[last];
  if (info.kind == ControlKind::Text) {
    return fail("{} goes to a TextField, and cannot be bound", info.name);
  }
  Binding binding = make_binding(last, part);
  controls.pop_back();
  for (const Control control : controls) {
    const ControlInfo& held = all_controls()[control];
    if (held.kind != ControlKind::Button && held.kind != ControlKind::Trigger) {
      return fail("{} cannot be held, so it can only come last in a chord", held.name);
    }
    if (held.device != info.device) {
      return fail("{} and {} are not of one device, as a chord must be", held.name, info.name);
    }
    binding.with.emplace_back(held.name);
  }
  return binding;
}

Status add_bindings(Action& action, const Value& value, std::int32_t players) {
  const std::string label = text("action \"{}\"", action.name);
  WrittenBinding written{.control = value};
  if (value.as<Value::Object>() != nullptr) {
    written = HELIO_TRY(from_value<WrittenBinding>(value, label));
  }
  if (written.player > players) {
    return fail_at({}, value.place, "{}: this is for player {}, but \"players\" is {}", label,
                   written.player, players);
  }
  const std::array parts = {&written.control, &written.up,       &written.down,    &written.left,
                            &written.right,   &written.positive, &written.negative};
  const std::size_t before = action.bindings.size();
  for (const auto [part, name] : std::views::enumerate(parts)) {
    if (name->is_null()) {
      continue;
    }
    const auto chord = HELIO_TRY(from_value<std::string>(*name, label));
    Result<Binding> binding = read_chord(chord, static_cast<BindingPart>(part));
    if (!binding) {
      return fail_at({}, name->place, "{}: {}", label, binding.error().message);
    }
    binding->x *= written.scale;
    binding->y *= written.scale;
    binding->dead_zone = binding->dead_zone > 0 ? written.dead_zone : 0;
    binding->player = written.player;
    action.bindings.push_back(*std::move(binding));
  }
  if (action.bindings.size() == before) {
    return fail_at({}, value.place, "{}: this binding names no control", label);
  }
  return {};
}

Status read_contexts(const Value& contexts, InputMap& map) {
  if (contexts.as<Value::Object>() == nullptr || contexts.members().size() > max_contexts) {
    return fail_at({}, contexts.place, R"(expected up to {} contexts, as {{"play": ["jump"], …}})",
                   max_contexts);
  }
  for (const auto& [name, actions, place] : contexts.members()) {
    const std::string label = text("context \"{}\"", name);
    const auto listed = HELIO_TRY(from_value<std::vector<std::string>>(actions, label));
    for (const auto& [action, written] : std::views::zip(listed, actions.elements())) {
      const Result<std::size_t> found = map.find(action);
      if (!found) {
        return fail_at({}, written.place, "{}: {}", label, found.error().message);
      }
      std::int64_t& bits = map.actions[*found].contexts;
      bits = std::max<std::int64_t>(bits, 0) | std::int64_t{1} << map.contexts.size();
    }
    map.contexts.push_back(name);
  }
  return {};
}

Result<InputMap> read_input_map(const Value& document) {
  constexpr auto keys = std::to_array<std::string_view>({"actions", "contexts", "players"});
  for (const auto& [key, value, place] : document.members()) {
    if (!std::ranges::contains(keys, key)) {
      return fail_at({}, place, R"(unknown field "{}"{})", key, suggest(key, keys));
    }
  }
  InputMap map;
  if (const Value* const players = document.find("players")) {
    map.players = HELIO_TRY(from_value<std::int32_t>(*players, "players"));
    if (map.players < 1 || map.players > max_players) {
      return fail_at({}, players->place, "players: expected from 1 to {}", max_players);
    }
  }
  const Value* const actions = document.find("actions");
  if (actions == nullptr || actions->as<Value::Object>() == nullptr) {
    return fail_at({}, (actions != nullptr ? *actions : document).place,
                   R"(expected {{"actions": {{"jump": ["key/space"], …}}}})");
  }
  for (const auto& [name, bindings, place] : actions->members()) {
    Action& action = map.actions.emplace_back(name);
    const bool several = bindings.as<Value::Array>() != nullptr;
    for (const Value& binding : several ? bindings.elements() : std::span(&bindings, 1)) {
      HELIO_TRY(add_bindings(action, binding, map.players));
    }
  }
  std::ranges::sort(map.actions, {}, &Action::name);
  if (const Value* const contexts = document.find("contexts")) {
    HELIO_TRY(read_contexts(*contexts, map));
  }
  return map;
}

bool names_only_controls(const Action& action) {
  return std::ranges::all_of(action.bindings, [](const Binding& binding) {
    const auto exists = [](const std::string& name) { return find_control(name).has_value(); };
    return exists(binding.control) && std::ranges::all_of(binding.with, exists);
  });
}

}  // namespace

void describe(Description<DeviceKind>& type) {
  type.choices({"keys", "pad", "touch"});
}

void describe(Description<BindingPart>& type) {
  type.choices({"whole", "up", "down", "left", "right", "positive", "negative"});
}

void describe(Description<Binding>& type) {
  type.field("control", &Binding::control)
      .field("device", &Binding::device)
      .field("part", &Binding::part)
      .field("x", &Binding::x)
      .field("y", &Binding::y)
      .field("dead_zone", &Binding::dead_zone)
      .field("with", &Binding::with)
      .field("player", &Binding::player);
}

void describe(Description<Action>& type) {
  type.field("name", &Action::name)
      .field("bindings", &Action::bindings)
      .field("contexts", &Action::contexts);
}

void describe(Description<InputMap>& type) {
  type.field("actions", &InputMap::actions)
      .field("contexts", &InputMap::contexts)
      .field("players", &InputMap::players);
}

Binding make_binding(Control control, BindingPart part) {
  constexpr auto directions =
      std::to_array<Vec2>({{1, 0}, {0, 1}, {0, -1}, {-1, 0}, {1, 0}, {1, 0}, {-1, 0}});
  const auto& [name, kind, device] = all_controls()[control];
  const bool analog = kind == ControlKind::Stick || kind == ControlKind::Trigger;
  return {.control = std::string(name),
          .device = device,
          .part = part,
          .x = directions[std::to_underlying(part)],
          .y = {0, part == BindingPart::Whole ? 1 : 0},
          .dead_zone = analog ? default_dead_zone : 0};
}

Result<std::size_t> InputMap::find(std::string_view action) const {
  const auto found = std::ranges::lower_bound(actions, action, std::less(), &Action::name);
  if (found != actions.end() && found->name == action) {
    return static_cast<std::size_t>(found - actions.begin());
  }
  const std::vector<std::string_view> names(std::from_range,
                                            std::views::transform(actions, &Action::name));
  return fail("there is no action \"{}\" in {}{}", action, input_map_path, suggest(action, names));
}

std::uint64_t InputMap::rules_hash() const {
  std::uint64_t hash = players;
  for (const Action& action : actions) {
    hash = hash_text(action.name, hash_number(action.contexts, hash));
  }
  for (const std::string& context : contexts) {
    hash = hash_text(context, hash);
  }
  return hash;
}

Result<Bytes> cook_input_map(Value document) {
  if (document.find("format") != nullptr || document.find("version") != nullptr) {
    HELIO_TRY(take_format(document, "helio.input", 1));
  }
  ByteWriter out;
  out.write_text(magic);
  write_binary(HELIO_TRY(read_input_map(document)), out);
  return out.take();
}

Result<InputMap> decode_input_map(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == magic;
  auto map = read_binary<InputMap>(in);
  if (!recognised || !in.finished() || map.players < 1 || map.players > max_players ||
      map.contexts.size() > max_contexts ||
      !std::ranges::all_of(map.actions, names_only_controls)) {
    return fail("this is not a cooked input map");
  }
  return map;
}

}  // namespace helio
