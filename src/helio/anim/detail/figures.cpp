#include "helio/anim/detail/figures.hpp"

#include <ranges>

#include "helio/anim/detail/driving.hpp"
#include "helio/anim/detail/playback.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t figures_in_job = 32;

bool fits(const Rig& rig, const Animator& animator) {
  const auto has_own_states = [&](std::size_t layer) {
    const std::vector<Play>& plays = animator.layers[layer].plays;
    return !plays.empty() && std::ranges::all_of(plays, [&](const Play& play) {
      const RigState* const state = rig.find_state(play.state);
      return state != nullptr && state->layer == layer;
    });
  };
  return animator.last_clip == animator.clip &&
         animator.layers.size() == rig.machine.layers.size() &&
         std::ranges::all_of(std::views::iota(0UZ, animator.layers.size()), has_own_states) &&
         std::ranges::equal(animator.parameters, rig.machine.parameters, {}, &NamedNumber::name,
                            &MachineParameter::name);
}

/// The active nodes that have a `T`, in an order that a restore keeps.
template <class T>
void list_nodes(World& world, std::vector<Entity>& nodes) {
  nodes.clear();
  world.each<const T, const Node, Without<Inactive>>(
      [&](Entity node, const T& /*component*/, const Node& identity) {
        if (!identity.arriving) {
          nodes.push_back(node);
        }
      });
}

}  // namespace

RigName Figures::name_of(Entity node) const {
  const Animator& animator = *scene_.world().get<Animator>(node);
  const Model* const model = scene_.world().get<Model>(node);
  return {model != nullptr ? model->asset : Guid(), animator.machine, animator.clip, animator.wrap};
}

Result<std::shared_ptr<const Rig>> Figures::rig_named(const RigName& name) {
  std::erase_if(rigs_, [](const auto& entry) { return entry.second.expired(); });
  if (const auto found = rigs_.find(name); found != rigs_.end()) {
    return found->second.lock();
  }
  std::shared_ptr<const Rig> rig = HELIO_TRY(Rig::load(scene_, name));
  rigs_.emplace(name, rig);
  return rig;
}

Figures::Figure& Figures::figure_of(Entity node) {
  if (const std::uint64_t restores = scene_.simulation().restores();
      std::exchange(restores_, restores) != restores) {
    for (Figure& figure : std::views::values(figures_)) {
      figure.next_tick.reset();
    }
  }
  Figure& figure = figures_.try_emplace(node, node).first->second;
  if (const RigName name = name_of(node); std::exchange(figure.name, name) != name) {
    figure.next_tick.reset();
    const Result<std::shared_ptr<const Rig>> rig = rig_named(name);
    report(node, "Animator", rig ? Status() : Failure(rig.error()));
    figure.rig = rig.value_or(nullptr);
  }
  return figure;
}

const Rig* Figures::prepare(Entity node) {
  const Rig* const rig = figure_of(node).rig.get();
  if (rig != nullptr && !fits(*rig, *scene_.world().get<Animator>(node))) {
    report(node, "Animator", fit_animator(*rig, *scene_.world().edit<Animator>(node)));
  }
  return rig;
}

void Figures::reload() {
  rigs_.clear();
  for (Figure& figure : std::views::values(figures_)) {
    figure.name.reset();
  }
}

void Figures::report(Entity node, std::string_view component, const Status& status) const {
  if (!status) {
    scene_.assets().report_once(
        scene_.fault_in(node, text("{}: {}", component, status.error().describe())));
  }
}

void Figures::advance() {
  Simulation& simulation = scene_.simulation();
  const float seconds = simulation.time().game.seconds();
  list_nodes<Animator>(scene_.world(), nodes_);
  for (const Entity node : nodes_) {
    const Rig* const rig = prepare(node);
    if (rig == nullptr || seconds == 0) {
      continue;
    }
    Animator& animator = *scene_.world().edit<Animator>(node);
    const Travel travel = detail::advance(*rig, animator, seconds, node, simulation);
    if (rig->root != no_index || animator.velocity != Vec3(0)) {
      apply_travel(scene_, node, travel, seconds);
    }
    if (rig->drives_fields || !animator.borrowed.empty()) {
      report(node, "Animator", drive_fields(scene_, *rig, node));
    }
  }
}

Result<Reach> Figures::reach_of(const Figure& figure, const IkChain& chain) const {
  const Hierarchy& hierarchy = scene_.hierarchy();
  const Skeleton& skeleton = figure.rig->skeleton;
  Reach reach{
      .joint = HELIO_TRY(skeleton.find(chain.joint)), .turn = chain.turn, .weight = chain.weight};
  const std::uint32_t parent = skeleton.data().nodes[reach.joint].parent;
  if (parent == no_index || skeleton.data().nodes[parent].parent == no_index) {
    return fail("\"{}\" must have two joints above it", chain.joint);
  }
  const auto place_in = [&](Entity frame, Entity node) {
    return inverse(hierarchy.current_world_matrix(frame)) * hierarchy.current_world_matrix(node);
  };
  if (scene_.valid(chain.pole)) {
    reach.pole = place_in(figure.node, chain.pole).position();
  }
  if (!scene_.valid(chain.target)) {
    reach.weight = 0;
    return reach;
  }
  Entity holder = chain.target;
  while (holder && hierarchy.parent(holder) != figure.node) {
    holder = hierarchy.parent(holder);
  }
  // What is attached to this very figure has yet to follow the pose.
  if (const Attachment* const attachment = scene_.world().get<Attachment>(holder)) {
    reach.anchor = HELIO_TRY(skeleton.find(attachment->joint));
    const Pose offset{attachment->position, attachment->rotation,
                      scene_.world().get<Transform>(holder)->scale};
    reach.goal = to_affine(offset) * place_in(holder, chain.target);
  } else {
    reach.goal = place_in(figure.node, chain.target);
  }
  return reach;
}

void Figures::aim(Figure& figure) const {
  figure.reaches.clear();
  if (const Ik* const chains = scene_.world().get<Ik>(figure.node)) {
    for (const IkChain& chain : chains->list) {
      if (const Result<Reach> reach = reach_of(figure, chain); !reach) {
        report(figure.node, "Ik", Failure(reach.error()));
      } else if (reach->weight > 0) {
        figure.reaches.push_back(*reach);
      }
    }
  }
}

Status Figures::find_hidden(Figure& figure) const {
  figure.hidden.clear();
  for (const std::string& name : scene_.world().get<Animator>(figure.node)->hide) {
    figure.hidden.push_back(HELIO_TRY(figure.rig->skeleton.find(name)));
  }
  return {};
}

void Figures::make_pose(const Figure& figure, const Animator& animator, PoseScratch& scratch,
                        std::vector<PoseGroup>& pose) {
  pose.resize(figure.rig->skeleton.rest().size());
  evaluate(*figure.rig, animator, scratch, pose);
  for (const Reach& reach : figure.reaches) {
    bend(figure.rig->skeleton, reach, pose);
  }
}

void Figures::list() {
  list_nodes<Animator>(scene_.world(), nodes_);
  listed_.clear();
  for (const Entity node : nodes_) {
    if (Figure& figure = figure_of(node); figure.rig && !figure.rig->skeleton.rest().empty()) {
      listed_.push_back(&figure);
    }
  }
}

void Figures::each_listed(std::string_view name, const auto& work) {
  scratch_.resize(std::max(scratch_.size(), listed_.size() / figures_in_job + 1));
  scene_.simulation().jobs().parallel_for(
      listed_.size(), figures_in_job,
      [&](std::size_t begin, std::size_t end) {
        for (Figure* const figure : std::span(listed_).subspan(begin, end - begin)) {
          work(*figure, scratch_[begin / figures_in_job]);
        }
      },
      name);
}

void Figures::pose() {
  World& world = scene_.world();
  const std::uint64_t tick = scene_.simulation().tick();
  std::erase_if(figures_, [&](const auto& entry) { return !world.has<Animator>(entry.first); });
  list();
  for (Figure* const figure : listed_) {
    prepare(figure->node);  // A track may have changed its model.
    aim(*figure);
  }
  each_listed("poses", [&](Figure& figure, PoseScratch& scratch) {
    figure.before.swap(figure.now);
    make_pose(figure, *world.get<Animator>(figure.node), scratch, figure.now);
    if (std::exchange(figure.next_tick, tick + 1) != tick) {
      figure.before = figure.now;
    }
  });
  list_nodes<Attachment>(world, nodes_);
  for (const Entity node : nodes_) {
    report(node, "Attachment", attach(node, *world.get<Attachment>(node)));
  }
}

Status Figures::attach(Entity node, const Attachment& attachment) {
  const auto found = figures_.find(scene_.hierarchy().parent(node));
  if (found == figures_.end()) {
    return fail("its parent has no Animator");
  }
  const Figure& figure = found->second;
  if (!figure.rig) {
    return {};
  }
  const Skeleton& skeleton = figure.rig->skeleton;
  const std::uint32_t index = HELIO_TRY(skeleton.find(attachment.joint));
  if (figure.next_tick != scene_.simulation().tick() + 1) {
    return {};
  }
  const Pose joint = to_pose(matrix_of(skeleton, figure.now, index));
  const Transform& before = *scene_.world().get<Transform>(node);
  const Transform wanted{{joint.position + joint.rotation * attachment.position,
                          glm::normalize(joint.rotation * attachment.rotation), before.scale}};
  if (wanted != before && std::isfinite(glm::length(wanted.position) + wanted.rotation.w)) {
    *scene_.world().edit<Transform>(node) = wanted;
  }
  return {};
}

Result<JointPlace> Figures::joint(Entity node, std::string_view name) {
  Pose place = scene_.hierarchy().current_world_pose(node);
  if (const Rig* const rig = prepare(node)) {
    const std::uint32_t joint = HELIO_TRY(rig->skeleton.find(name));
    Figure& figure = figures_.at(node);
    aim(figure);
    make_pose(figure, *scene_.world().get<Animator>(node), scratch_.front(), asked_);
    place = to_pose(scene_.hierarchy().current_world_matrix(node) *
                    matrix_of(rig->skeleton, asked_, joint));
  }
  return JointPlace{place.position, place.rotation};
}

std::span<const DrawnPose> Figures::drawn_poses() {
  list();
  const std::uint64_t tick = scene_.simulation().tick();
  for (Figure* const figure : listed_) {
    report(figure->node, "Animator.hide", find_hidden(*figure));
    // It has come since the tick's poses were made, or the world has been restored.
    if (figure->next_tick != tick) {
      Animator fitted = *scene_.world().get<Animator>(figure->node);
      std::ignore = fit_animator(*figure->rig, fitted);  // The next tick reports it.
      aim(*figure);
      make_pose(*figure, fitted, scratch_.front(), figure->now);
      figure->before = figure->now;
    }
  }
  const float fraction = scene_.simulation().frame().fraction;
  each_listed("drawn poses", [&](Figure& figure, PoseScratch& scratch) {
    const Skeleton& skeleton = figure.rig->skeleton;
    scratch.assign_range(figure.now);
    if (fraction < 1) {
      blend(skeleton, scratch, figure.before, 1 - fraction);
    }
    figure.matrices.resize(skeleton.joint_groups() * pose_lanes);
    to_matrices(skeleton, scratch, figure.matrices);
    figure.weights.resize(skeleton.data().weights.size());
    for (std::size_t index = 0; float& weight : figure.weights) {
      weight = number_at(PoseSpan(scratch), skeleton.place_of_weight(index++));
    }
  });
  drawn_.clear();
  for (const Figure* const figure : listed_) {
    drawn_.emplace_back(figure->node, &figure->rig->skeleton.data(), figure->matrices,
                        figure->weights, figure->hidden);
  }
  std::ranges::sort(drawn_, {}, &DrawnPose::node);
  return drawn_;
}

}  // namespace helio::detail
