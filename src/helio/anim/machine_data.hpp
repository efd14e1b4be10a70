// A cooked state machine. docs/state-machines.md says what the fields mean. An index is -1 for
// none.
#pragma once

#include "helio/anim/components.hpp"
#include "helio/core/bytes.hpp"

namespace helio {

/// Of one blend. Weighing them is O(n²).
inline constexpr std::size_t max_blended_clips = 32;

enum class ParameterType : std::uint8_t { Number, Boolean, Trigger };

struct MachineParameter {
  std::string name;
  ParameterType type = ParameterType::Number;
  float initial = 0;
};

/// A parameter's value, or else `number`.
struct Amount {
  std::int32_t parameter = -1;
  float number = 1;
};

struct BlendedClip {
  Guid clip;
  Vec2 at{0};
};

enum class RootMotion : std::uint8_t { None, Move, MoveAndTurn };

struct MachineState {
  std::string name;
  std::vector<BlendedClip> clips;
  std::array<Amount, 2> blend = {{{.number = 0}, {.number = 0}}};
  ClipWrap wrap = ClipWrap::Loop;
  Amount speed;
  RootMotion root_motion = RootMotion::None;
};

enum class Comparison : std::uint8_t { Less, AtMost, More, AtLeast, Equal, Unequal };

inline constexpr auto comparison_signs =
    std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!="});

/// A boolean or a trigger is 0 or 1.
struct Condition {
  std::int32_t parameter = 0;
  Comparison comparison = Comparison::Unequal;
  float number = 0;
};

struct Transition {
  std::vector<std::int32_t> from;  ///< Empty for any state but `to`.
  std::int32_t to = 0;
  std::vector<Condition> when;
  float exit_time = 0;
  float fade = 0.2F;
};

struct MaskRule {
  std::string joint;
  bool moved = true;
};

struct MachineLayer {
  std::vector<MachineState> states;
  std::vector<Transition> transitions;
  std::int32_t start = 0;
  std::vector<MaskRule> mask;
  Amount weight;
  bool additive = false;
};

struct MachineData {
  std::vector<MachineParameter> parameters;
  std::vector<MachineLayer> layers;
  std::string root;
};

void describe(Description<ParameterType>& type);
void describe(Description<MachineParameter>& type);
void describe(Description<Amount>& type);
void describe(Description<BlendedClip>& type);
void describe(Description<RootMotion>& type);
void describe(Description<MachineState>& type);
void describe(Description<Comparison>& type);
void describe(Description<Condition>& type);
void describe(Description<Transition>& type);
void describe(Description<MaskRule>& type);
void describe(Description<MachineLayer>& type);
void describe(Description<MachineData>& type);

Bytes encode_machine(const MachineData& machine);
/// Every index in the result has been checked.
Result<MachineData> decode_machine(ByteSpan cooked);

}  // namespace helio
