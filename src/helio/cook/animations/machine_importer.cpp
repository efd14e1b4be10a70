// A state machine file is JSON. Each name in it is checked here, and becomes an index or a GUID.
#include <algorithm>
#include <charconv>
#include <ranges>

#include "helio/anim/machine_data.hpp"
#include "helio/anim/sampling.hpp"
#include "helio/cook/animations/written.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"

namespace helio::cooking {
namespace {

constexpr std::string_view negation = "not ";

/// Takes a leading `not` off, and says whether there was one.
bool take_negation(std::string_view& words) {
  const bool negated = words.starts_with(negation);
  words = without_blanks(words.substr(negated ? negation.size() : 0));
  return negated;
}

/// A member that is one thing, or a list of them.
std::span<const Value> one_or_many(const Value* value) {
  if (value == nullptr) {
    return {};
  }
  return value->as<Value::Array>() != nullptr ? value->elements() : std::span(value, 1);
}

Result<std::int32_t> index_by_name(const auto& things, std::string_view name, std::string_view noun,
                                   Place place) {
  const auto names =
      std::views::transform(things, [](auto& thing) -> std::string_view { return thing.name; });
  if (const auto found = std::ranges::find(names, name); found != names.end()) {
    return found - names.begin();
  }
  return fail_at({}, place, "{} \"{}\"{}", noun, name,
                 suggest(name, std::vector(std::from_range, names)));
}

Result<std::int32_t> find_state(const MachineLayer& layer, const Value& name) {
  return index_by_name(layer.states, HELIO_TRY(from_value<std::string>(name, "state")),
                       "this layer has no state", name.place);
}

class MachineReader {
 public:
  explicit MachineReader(Import& import) : import_(import) {}

  Status run() && {
    Value document = HELIO_TRY(parse_json(as_text(import_.source()), {}));
    HELIO_TRY(take_format(document, "helio.animator", 1));
    std::vector<std::string_view> keys = {"model", "parameters", "root", "layers"};
    keys.append_range(layer_keys);
    HELIO_TRY(expect_keys(document, "a state machine", keys));
    if (const Value* const model = document.find("model")) {
      HELIO_TRY(read_model(*model));
    }
    if (const Value* const parameters = document.find("parameters")) {
      HELIO_TRY(read_parameters(*parameters));
    }
    if (const Value* const root = document.find("root")) {
      machine_.root = HELIO_TRY(from_value<std::string>(*root, "root"));
      HELIO_TRY(check_joint(machine_.root, root->place));
    }
    HELIO_TRY(read_layer(document));
    for (const Value& layer : HELIO_TRY(list_in(document, "layers"))) {
      HELIO_TRY(expect_keys(layer, "a layer", layer_keys));
      HELIO_TRY(read_layer(layer));
    }
    std::vector<Need> needs;
    needs.reserve(dependencies_.size());
    for (const Guid clip : dependencies_) {
      needs.push_back({clip});
    }
    if (model_) {
      dependencies_.insert(model_);
    }
    return import_.emit({}, asset_type::animator, encode_machine(machine_), dependencies_, needs);
  }

 private:
  static constexpr auto layer_keys = std::to_array<std::string_view>(
      {"states", "transitions", "start", "mask", "weight", "additive"});

  Status read_model(const Value& written) {
    model_ = HELIO_TRY(read_reference(import_, written, "model", asset_type::model));
    skeleton_bytes_ = import_.read_cooked(part_guid(model_, skeleton_part)).value_or(Bytes());
    const Result<SkeletonData> data = decode_skeleton(skeleton_bytes_);
    if (!data) {
      return fail_at({}, written.place, "model: {} has no skin, morph target or clip",
                     import_.path_for_error(model_));
    }
    skeleton_ = Skeleton(*data);
    return {};
  }

  [[nodiscard]] Status check_joint(std::string_view name, Place place) const {
    if (model_) {
      HELIO_TRY(at_place(place, skeleton_.find(name)));
    }
    return {};
  }

  Status read_parameters(const Value& written) {
    if (written.as<Value::Object>() == nullptr) {
      return fail_at({}, written.place, "parameters: expected an object, not {}",
                     written.describe());
    }
    for (const auto& [name, value, place] : written.members()) {
      if (name.empty() || name.starts_with(negation) ||
          name.find_first_of("<>=!") != std::string::npos) {
        return fail_at({}, place, "a condition could not name a parameter \"{}\"", name);
      }
      if (const bool* const flag = value.as<bool>()) {
        machine_.parameters.emplace_back(name, ParameterType::Boolean, *flag ? 1 : 0);
      } else if (value.number()) {
        machine_.parameters.emplace_back(name, ParameterType::Number,
                                         HELIO_TRY(from_value<float>(value, name)));
      } else if (value == Value("trigger")) {
        machine_.parameters.emplace_back(name, ParameterType::Trigger);
      } else {
        return fail_at({}, value.place, R"({}: expected a number, a boolean or "trigger", not {})",
                       name, value.describe());
      }
    }
    return {};
  }

  [[nodiscard]] Result<std::int32_t> find_parameter(std::string_view name, bool as_number,
                                                    Place place) const {
    const std::int32_t index =
        HELIO_TRY(index_by_name(machine_.parameters, name, "there is no parameter", place));
    if ((machine_.parameters[index].type == ParameterType::Number) != as_number) {
      return fail_at({}, place, "\"{}\" is {}", name,
                     as_number ? "not a number" : "a number; compare it, as in \"speed > 0.5\"");
    }
    return index;
  }

  Status read_amount(const Value& object, std::string_view key, const FieldOptions& range,
                     Amount& amount) const {
    const Value* const value = object.find(key);
    if (const auto* const name = value != nullptr ? value->as<std::string>() : nullptr) {
      amount.parameter = HELIO_TRY(find_parameter(*name, true, value->place));
      return {};
    }
    return read_optional(object, key, amount.number, range);
  }

  Result<Guid> read_clip(const Value& written) {
    const auto* const name = written.as<std::string>();
    Guid clip;
    if (name == nullptr || name->starts_with("assets/")) {
      clip = HELIO_TRY(read_reference(import_, written, "clip", asset_type::animation));
    } else if (model_) {
      const SkeletonData& data = skeleton_.data();
      const std::vector<std::string_view> names(
          std::from_range,
          std::views::transform(data.clips, [&](Slice each) { return each.of(data.names); }));
      if (!std::ranges::contains(names, *name)) {
        return fail_at({}, written.place, "{} has no clip \"{}\"{}", import_.path_for_error(model_),
                       *name, suggest(*name, names));
      }
      clip = part_guid(model_, text("{}{}", animation_part_prefix, *name));
    } else {
      return fail_at(
          {}, written.place,
          R"(clip: "{}" is not a path under assets/, and there is no "model" to find it in)",
          *name);
    }
    // One that does not cook has said so itself.
    const Bytes cooked = import_.read_cooked(clip).value_or(Bytes());
    if (const Result<ClipData> data = decode_clip(cooked);
        model_ && data && FittedClip(*data, skeleton_).is_misfit()) {
      return fail_at({}, written.place, "this clip moves no joint of {}",
                     import_.path_for_error(model_));
    }
    dependencies_.insert(clip);
    return clip;
  }

  Status read_blend(const Value& written, MachineState& state) {
    const std::span<const Value> axes = one_or_many(written.find("blend"));
    const std::span<const Value> clips = HELIO_TRY(list_in(written, "clips"));
    if (written.find("clip") != nullptr || axes.empty() || axes.size() > state.blend.size() ||
        clips.empty() || clips.size() > max_blended_clips) {
      return fail_at(
          {}, written.place,
          R"(a blend has one or two parameters in "blend", up to {} "clips", and no "clip")",
          max_blended_clips);
    }
    for (std::size_t axis = 0; const Value& name : axes) {
      state.blend[axis++].parameter = HELIO_TRY(
          find_parameter(HELIO_TRY(from_value<std::string>(name, "blend")), true, name.place));
    }
    for (const Value& clip : clips) {
      HELIO_TRY(
          expect_keys(clip, "a blend's clip", std::to_array<std::string_view>({"clip", "at"})));
      const Value& at = *HELIO_TRY(required(clip, "at"));
      const Vec2 point = axes.size() == 1 ? Vec2(HELIO_TRY(from_value<float>(at, "at")), 0)
                                          : HELIO_TRY(from_value<Vec2>(at, "at"));
      if (std::ranges::contains(state.clips, point, &BlendedClip::at)) {
        return fail_at({}, at.place, "another clip stands there");
      }
      state.clips.emplace_back(HELIO_TRY(read_clip(*HELIO_TRY(required(clip, "clip")))), point);
    }
    return {};
  }

  Result<MachineState> read_state(const Value::Member& member) {
    const auto& [name, written, place] = member;
    if (name == "*" || !state_names_.insert(name).second) {
      return fail_at({}, place, "\"{}\" is taken: each state of a file needs its own name", name);
    }
    constexpr auto keys =
        std::to_array<std::string_view>({"clip", "blend", "clips", "wrap", "speed", "root_motion"});
    HELIO_TRY(expect_keys(written, "a state", keys));
    MachineState state{name};
    if (written.find("blend") != nullptr || written.find("clips") != nullptr) {
      HELIO_TRY(read_blend(written, state));
    } else if (const Value* const clip = written.find("clip")) {
      state.clips.emplace_back(HELIO_TRY(read_clip(*clip)));
    }
    HELIO_TRY(read_optional(written, "wrap", state.wrap));
    HELIO_TRY(read_amount(written, "speed", {.min = -1000, .max = 1000}, state.speed));
    HELIO_TRY(read_optional(written, "root_motion", state.root_motion));
    if (state.root_motion != RootMotion::None &&
        (machine_.root.empty() || !machine_.layers.empty())) {
      return fail_at({}, written.find("root_motion")->place,
                     "root_motion is for the first layer of a file that names its \"root\" joint");
    }
    return state;
  }

  [[nodiscard]] Result<Condition> read_condition(const Value& written) const {
    const std::string whole = HELIO_TRY(from_value<std::string>(written, "when"));
    std::string_view words = without_blanks(whole);
    const std::size_t sign_start = words.find_first_of("<>=!");
    if (sign_start == std::string_view::npos) {
      const bool negated = take_negation(words);
      return Condition{HELIO_TRY(find_parameter(words, false, written.place)),
                       negated ? Comparison::Equal : Comparison::Unequal};
    }
    const std::size_t sign_end =
        std::min(words.find_first_not_of("<>=!", sign_start), words.size());
    const auto* const sign =
        std::ranges::find(comparison_signs, words.substr(sign_start, sign_end - sign_start));
    const std::string_view digits = without_blanks(words.substr(sign_end));
    float number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (sign == comparison_signs.end() || error != std::errc() || end != digits.end() ||
        !std::isfinite(number)) {
      return fail_at({}, written.place,
                     R"(a condition is like "grounded", "not grounded" or "speed > 0.5"; not "{}")",
                     whole);
    }
    return Condition{
        HELIO_TRY(find_parameter(without_blanks(words.substr(0, sign_start)), true, written.place)),
        static_cast<Comparison>(sign - comparison_signs.begin()), number};
  }

  [[nodiscard]] Result<Transition> read_transition(const Value& written,
                                                   const MachineLayer& layer) const {
    constexpr auto keys =
        std::to_array<std::string_view>({"from", "to", "when", "exit_time", "fade"});
    HELIO_TRY(expect_keys(written, "a transition", keys));
    Transition transition{.to = HELIO_TRY(find_state(layer, *HELIO_TRY(required(written, "to"))))};
    if (const Value* const from = HELIO_TRY(required(written, "from")); *from != Value("*")) {
      for (const Value& name : one_or_many(from)) {
        transition.from.push_back(HELIO_TRY(find_state(layer, name)));
      }
      if (transition.from.empty()) {
        return fail_at({}, from->place, "from: it names no state");
      }
    }
    for (const Value& condition : one_or_many(written.find("when"))) {
      transition.when.push_back(HELIO_TRY(read_condition(condition)));
    }
    if (transition.when.empty() && written.find("exit_time") == nullptr) {
      return fail_at({}, written.place, R"(a transition needs "when" or an "exit_time")");
    }
    HELIO_TRY(read_optional(written, "exit_time", transition.exit_time, {.min = 0}));
    HELIO_TRY(read_optional(written, "fade", transition.fade, {.min = 0}));
    return transition;
  }

  Status read_layer(const Value& written) {
    MachineLayer layer;
    const Value& states = *HELIO_TRY(required(written, "states"));
    if (states.members().empty()) {
      return fail_at({}, states.place, "states: expected an object with at least one, by its name");
    }
    for (const Value::Member& state : states.members()) {
      layer.states.push_back(HELIO_TRY(read_state(state)));
    }
    for (const Value& transition : HELIO_TRY(list_in(written, "transitions"))) {
      layer.transitions.push_back(HELIO_TRY(read_transition(transition, layer)));
    }
    if (const Value* const start = written.find("start")) {
      layer.start = HELIO_TRY(find_state(layer, *start));
    }
    for (const Value& rule : one_or_many(written.find("mask"))) {
      const std::string whole = HELIO_TRY(from_value<std::string>(rule, "mask"));
      std::string_view joint = whole;
      const bool moved = !take_negation(joint);
      HELIO_TRY(check_joint(joint, rule.place));
      layer.mask.emplace_back(std::string(joint), moved);
    }
    HELIO_TRY(read_amount(written, "weight", {.min = 0, .max = 1}, layer.weight));
    HELIO_TRY(read_optional(written, "additive", layer.additive));
    machine_.layers.push_back(std::move(layer));
    return {};
  }

  Import& import_;
  Guid model_;
  Bytes skeleton_bytes_;
  Skeleton skeleton_;
  MachineData machine_;
  std::set<std::string> state_names_;
  std::set<Guid> dependencies_;
};

}  // namespace

Importer machine_importer() {
  return {.type = asset_type::animator,
          .matches = {".animator"},
          .version =
              text("1 {} {}", fingerprint(type_of<MachineData>()), hash_bytes(encode_machine({}))),
          .run = [](Import& import) { return MachineReader(import).run(); }};
}

}  // namespace helio::cooking
