// A machine and its clips, loaded and fitted to a skeleton. Animators that play the same things on
// the same model share one, and it keeps their assets in memory.
#pragma once

#include <map>

#include "helio/anim/machine_data.hpp"
#include "helio/anim/properties.hpp"
#include "helio/anim/sampling.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

struct RigName {
  Guid model;
  Guid machine;
  Guid clip;
  ClipWrap wrap = ClipWrap::Loop;

  auto operator<=>(const RigName&) const = default;
};

struct RigClip {
  RigClip(ClipData clip, const Skeleton& skeleton)
      : data(std::move(clip)), fitted(data, skeleton) {}
  RigClip(const RigClip&) = delete;
  RigClip& operator=(const RigClip&) = delete;

  /// A clip of one pose counts as a second long.
  [[nodiscard]] float length() const { return data.duration > 0 ? data.duration : 1; }

  ClipData data;
  FittedClip fitted;
  std::vector<DrivenField> fields;  ///< One for each property track.
};

struct RigState : MachineState {
  std::size_t layer = 0;
  std::int32_t index = 0;              ///< In that layer.
  std::vector<const RigClip*> fitted;  ///< One for each of `clips`.
};

class Rig {
 public:
  /// It reads what is not in memory. Null if an asset has never cooked, which the cook has said.
  static Result<std::shared_ptr<const Rig>> load(Scene& scene, const RigName& name);

  /// Null if there is none. O(log states).
  [[nodiscard]] const RigState* find_state(std::string_view name) const;
  /// The same, or by its number in the first layer. The error suggests a spelling.
  [[nodiscard]] Result<const RigState*> state_named(std::string_view name) const;
  [[nodiscard]] Result<std::size_t> parameter_named(std::string_view name) const;

  Skeleton skeleton;  ///< With no joints, if the node has no model that can be posed.
  MachineData machine;
  std::vector<std::vector<PoseGroup>> masks;  ///< For each layer. An empty one takes all.
  std::uint32_t root = no_index;
  bool drives_fields = false;

 private:
  Result<ByteSpan> hold(AssetStore& assets, Guid asset, std::string_view type);
  Status load_machine(AssetStore& assets, const RigName& name);
  Result<const RigClip*> load_clip(Scene& scene, Guid clip);
  Status fit_machine(Scene& scene);

  std::vector<AssetRef> holds_;
  std::vector<std::shared_ptr<const CookedBytes>> bytes_;
  bool incomplete_ = false;
  std::map<Guid, RigClip> clips_;
  std::map<std::string, RigState, std::less<>> states_;
};

}  // namespace helio::detail
