// What is derived for each animator: its rig, and its poses of the last two ticks. None of it is
// saved, and the simulation reads no pose but one that it has just made.
#pragma once

#include "helio/anim/detail/evaluation.hpp"

namespace helio::detail {

class Figures {
 public:
  explicit Figures(Scene& scene) : scene_(scene) {}

  /// Loads the rig if the node's has changed, and fits its `Animator` to that. Null if its assets
  /// are at fault, which is reported.
  const Rig* prepare(Entity node);
  /// Drops the rigs, whose assets may have changed.
  void reload();

  /// The two parts of a tick, before and after physics.
  void advance();
  void pose();

  /// As of now.
  Result<JointPlace> joint(Entity node, std::string_view name);
  /// See `PoseSource`.
  std::span<const DrawnPose> drawn_poses();

 private:
  struct Figure {
    Entity node;
    std::optional<RigName> name;
    std::shared_ptr<const Rig> rig;
    std::vector<Reach> reaches;
    std::vector<PoseGroup> now;
    std::vector<PoseGroup> before;
    std::optional<std::uint64_t> next_tick;  ///< The one after that of `now`.
    // Presentation.
    std::vector<Affine> matrices;
    std::vector<float> weights;
    std::vector<std::uint32_t> hidden;
  };

  [[nodiscard]] RigName name_of(Entity node) const;
  /// The node's, with its rig loaded.
  Figure& figure_of(Entity node);
  Result<std::shared_ptr<const Rig>> rig_named(const RigName& name);
  /// Fills `listed_` with the active ones that have joints.
  void list();
  void report(Entity node, std::string_view component, const Status& status) const;
  [[nodiscard]] Result<Reach> reach_of(const Figure& figure, const IkChain& chain) const;
  void aim(Figure& figure) const;
  Status find_hidden(Figure& figure) const;
  static void make_pose(const Figure& figure, const Animator& animator, PoseScratch& scratch,
                        std::vector<PoseGroup>& pose);
  /// Calls `work(Figure&, PoseScratch&)` for each that is listed, on the jobs.
  void each_listed(std::string_view name, const auto& work);
  Status attach(Entity node, const Attachment& attachment);

  Scene& scene_;
  std::map<RigName, std::weak_ptr<const Rig>> rigs_;
  std::map<Entity, Figure> figures_;
  std::uint64_t restores_ = 0;
  std::vector<Entity> nodes_;
  std::vector<Figure*> listed_;
  std::vector<PoseScratch> scratch_{1};  ///< One for each job.
  std::vector<PoseGroup> asked_;
  std::vector<DrawnPose> drawn_;
};

}  // namespace helio::detail
