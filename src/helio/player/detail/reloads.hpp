// Takes new cooks into a running simulation, through the journal; or those of a recording.
#pragma once

#include <set>

#include "helio/player/detail/asset_changes.hpp"
#include "helio/player/recooks.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

class Reloads {
 public:
  /// No tick may run after this is gone.
  explicit Reloads(Simulation& simulation);
  Reloads(const Reloads&) = delete;
  Reloads& operator=(const Reloads&) = delete;

  /// Has the next tick take what the cook changed, but for what a running game cannot.
  void submit(const Recooked& cook);
  /// For a new recording, or one that is cut back.
  void start_again() {
    journaled_.clear();
    unattached_.clear();
  }
  /// Gives `recorder` each cooked file that the last tick's reloads name. Those in `carried` are
  /// not looked for in the cooked folder.
  Status attach_files(Recorder& recorder, const Attachments* carried);

 private:
  /// The version of a running asset that the game should have after this cook.
  AssetRecord next_version(const AssetRecord& running, const Recooked& cook, bool with_code);
  /// It says so, once for each file.
  bool needs_restart(const AssetRecord& running, const AssetRecord& cooked);
  /// Whether the running scripts' state can go over to the code of this cook. It says why not.
  bool can_take_code(const Recooked& cook);
  void apply(const AssetsReloaded& reload);

  Simulation& simulation_;
  Scene& scene_;
  AssetStore& assets_;
  std::set<Guid> journaled_;  ///< A recording knows their first versions.
  std::set<Guid> told_to_restart_;
  std::vector<AssetRecord> unattached_;
};

}  // namespace helio::detail
