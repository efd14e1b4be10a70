#include "helio/anim/machine_data.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio {
namespace {

constexpr std::string_view machine_magic = "helio.animator 1";

bool is_sound(const MachineLayer& layer, std::ptrdiff_t parameters) {
  const auto is_state = [&](std::int32_t index) {
    return index >= 0 && index < std::ssize(layer.states);
  };
  const auto is_amount = [&](const Amount& amount) { return amount.parameter < parameters; };
  const auto has_sound_state = [&](const MachineState& state) {
    return state.clips.size() <= max_blended_clips && is_amount(state.speed) &&
           std::ranges::all_of(state.blend, is_amount);
  };
  const auto has_sound_transition = [&](const Transition& transition) {
    return is_state(transition.to) && std::ranges::all_of(transition.from, is_state) &&
           std::ranges::all_of(transition.when, [&](const Condition& condition) {
             return condition.parameter >= 0 && condition.parameter < parameters;
           });
  };
  return is_state(layer.start) && is_amount(layer.weight) &&
         std::ranges::all_of(layer.states, has_sound_state) &&
         std::ranges::all_of(layer.transitions, has_sound_transition);
}

}  // namespace

void describe(Description<ParameterType>& type) {
  type.choices({"number", "boolean", "trigger"});
}

void describe(Description<RootMotion>& type) {
  type.choices({"none", "move", "move_and_turn"});
}

void describe(Description<Comparison>& type) {
  type.choices({"less", "at_most", "more", "at_least", "equal", "unequal"});
}

void describe(Description<MachineParameter>& type) {
  type.field("name", &MachineParameter::name)
      .field("type", &MachineParameter::type)
      .field("initial", &MachineParameter::initial);
}

void describe(Description<Amount>& type) {
  type.field("parameter", &Amount::parameter).field("number", &Amount::number);
}

void describe(Description<BlendedClip>& type) {
  type.field("clip", &BlendedClip::clip).field("at", &BlendedClip::at);
}

void describe(Description<MachineState>& type) {
  type.field("name", &MachineState::name)
      .field("clips", &MachineState::clips)
      .field("blend", &MachineState::blend)
      .field("wrap", &MachineState::wrap)
      .field("speed", &MachineState::speed)
      .field("root_motion", &MachineState::root_motion);
}

void describe(Description<Condition>& type) {
  type.field("parameter", &Condition::parameter)
      .field("comparison", &Condition::comparison)
      .field("number", &Condition::number);
}

void describe(Description<Transition>& type) {
  type.field("from", &Transition::from)
      .field("to", &Transition::to)
      .field("when", &Transition::when)
      .field("exit_time", &Transition::exit_time)
      .field("fade", &Transition::fade);
}

void describe(Description<MaskRule>& type) {
  type.field("joint", &MaskRule::joint).field("moved", &MaskRule::moved);
}

void describe(Description<MachineLayer>& type) {
  type.field("states", &MachineLayer::states)
      .field("transitions", &MachineLayer::transitions)
      .field("start", &MachineLayer::start)
      .field("mask", &MachineLayer::mask)
      .field("weight", &MachineLayer::weight)
      .field("additive", &MachineLayer::additive);
}

void describe(Description<MachineData>& type) {
  type.field("parameters", &MachineData::parameters)
      .field("layers", &MachineData::layers)
      .field("root", &MachineData::root);
}

Bytes encode_machine(const MachineData& machine) {
  ByteWriter out;
  out.write_text(machine_magic);
  write_binary(machine, out);
  return out.take();
}

Result<MachineData> decode_machine(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == machine_magic;
  auto machine = read_binary<MachineData>(in);
  if (!recognised || !in.finished() || machine.layers.empty() ||
      !std::ranges::all_of(machine.layers, [&](const MachineLayer& layer) {
        return is_sound(layer, std::ssize(machine.parameters));
      })) {
    return fail("this is not a cooked state machine");
  }
  return machine;
}

}  // namespace helio
