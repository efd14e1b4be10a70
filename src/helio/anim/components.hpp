// What scenes and scripts say about animation, and what it tells them.
#pragma once

#include "helio/sim/event_text.hpp"

namespace helio {

enum class ClipWrap : std::uint8_t { Loop, Clamp, PingPong };

/// A state that is playing, or fading out.
struct Play {
  std::string state;
  double phase = 0;              ///< In passes. It falls when the state plays backwards.
  double passes = 0;             ///< How many it has played since it was entered, either way.
  float weight = 1;              ///< Those of a layer add up to 1.
  std::int32_t leader = 0;       ///< Which of its clips gives events.
  std::optional<ClipWrap> wrap;  ///< In place of the state's.
};

struct LayerPlays {
  std::vector<Play> plays;  ///< The last is the current state.
  float fade_left = 0;      ///< In seconds.
};

struct NamedNumber {
  std::string name;
  float number = 0;
};

/// What a field was before a track took it over.
struct BorrowedField {
  Entity node;
  std::string property;
  std::array<float, 4> numbers{};
};

/// It names states and parameters, and holds no index, so it outlasts an edit of its machine.
struct Animator {
  Guid machine;
  Guid clip;
  std::string start;
  ClipWrap wrap = ClipWrap::Loop;
  float speed = 1;
  std::vector<std::string> hide;
  bool root_motion = true;
  Vec3 velocity{0};
  std::vector<LayerPlays> layers;
  std::vector<NamedNumber> parameters;
  std::vector<NamedNumber> morphs;
  std::vector<BorrowedField> borrowed;
  Guid last_clip;       ///< The `clip` that `layers` are of.
  bool steers = false;  ///< It gave a character its velocity in the last tick.
};

struct Attachment {
  std::string joint;
  Vec3 position{0};
  Quat rotation = quat_xyzw(0, 0, 0, 1);
};

struct IkChain {
  std::string joint;
  Entity target;
  Entity pole;
  float weight = 1;
  bool turn = false;
};

struct Ik {
  std::vector<IkChain> list;
};

struct FadeOptions {
  float fade = 0.2F;
  std::optional<float> time;
  std::optional<ClipWrap> wrap;
};

struct JointPlace {
  Vec3 position{0};
  Quat rotation = quat_xyzw(0, 0, 0, 1);
};

struct AnimationEvent {
  Entity entity;
  std::string_view name;
};

struct AnimationEnd {
  Entity entity;
  std::string_view state;
};

void describe(Description<ClipWrap>& type);
void describe(Description<Play>& type);
void describe(Description<LayerPlays>& type);
void describe(Description<NamedNumber>& type);
void describe(Description<BorrowedField>& type);
void describe(Description<Animator>& type);
void describe(Description<Attachment>& type);
void describe(Description<IkChain>& type);
void describe(Description<Ik>& type);
void describe(Description<FadeOptions>& type);
void describe(Description<JointPlace>& type);
void describe(Description<AnimationEvent>& type);
void describe(Description<AnimationEnd>& type);

}  // namespace helio
